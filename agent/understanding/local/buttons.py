"""Messages that are the words of a button. They mean what the button did, whatever else they resemble."""

from agent.understanding.commands import PERSON, Cancel, Command, Give, Hold, Human, Start
from agent.understanding.local.case_readers import exact_values
from agent.understanding.local.cues import actions_of
from agent.understanding.patterns import pattern, plain
from agent.understanding.situation import Situation

_TIMES = pattern(r"^\d+ × ")


def button_pressed(text: str, situation: Situation) -> list[Command]:
    words, case = plain(text), situation.case
    if case and case.asking:
        labels = [label for option in case.options.get(case.asking, ()) for label in option["label"].values()]
        if _TIMES.sub("", text.partition(";")[0].strip()) in labels:
            return [Give(name=case.asking, text=text)]
        if words in ("cancel", "取消") and not situation.left:
            # When the case is itself a cancellation, the bare word could mean go on or stop.
            return [Hold() if case.asking == "confirm" and "cancel" in actions_of(case.flow) else Cancel()]
    if words in (plain(PERSON.en), plain(PERSON.zh)):
        return [Human()]
    asked = case.flow.value(case.asking) if case else None
    if case and asked and not asked.read and asked.resolve(text, case.state, asked=True) is not None:
        return []  # "refund" answers "what would you like?"
    for flow in situation.flows:
        offer = flow.offer(situation.focus) or {}
        if words in map(
            plain, (flow.request.en, flow.request.zh, flow.title.en, flow.title.zh, *offer.values())
        ):  # type: ignore[arg-type]
            return [Start(flow=flow.name), *exact_values(text, flow)]
    return []
