"""Taking in what the last turn's cases did. They run after the conversation's thread is saved."""

from collections.abc import Sequence
from typing import Literal

from agent.cases import Case
from agent.dialogue.floor import with_successors
from agent.dialogue.state import Context, Conversation
from agent.dialogue.turn_end import BY_THE_CUSTOMER, Closing, closing_of, focus_after, moved_in, said_by
from agent.understanding.situation import Said

MAX_REMEMBERED_LENGTH = 600
MAX_PROOFS = 10


def catch_up(state: Conversation, context: Context) -> Conversation:
    language = (
        state.get("language") or state["input"].get("language") or context.profile.get("language", "en")
    )
    if "consumed" not in state:
        start = Conversation(window=[], proofs=[], cases=[], focus={}, asked=None, reminded=[])
        return start | Conversation(language=language, for_staff=context.flows.staff)  # type: ignore[typeddict-item]

    cases = with_successors(state["cases"], context.cases)
    moved, closing = moved_in(state, cases), closing_of(state, cases)
    window, proofs, carried = list(state["window"]), state["proofs"], dict(state.get("carried", {}))
    asides = [move["aside"] for move in state["plan"] if move.get("aside") in context.spoken]
    window += [said("assistant", context.spoken[question]) for question in asides]
    for case in moved:
        window += [said("assistant", message["text"][language]) for message in said_by(case)]
        if proof := case.state.get("proof"):
            proofs = [*(other for other in proofs if other != proof), proof][-MAX_PROOFS:]
        # What was typed for one request and never proved need not be typed for the next.
        typed = {value.name: case.state.get(value.name) for value in case.flow.values if value.shared}
        carried |= {name: "" if proof else text or "" for name, text in typed.items()}

    window = [said(line["author"], context.spoken.get(line["text"], line["text"])) for line in window]

    # An operator's decision, say, that asks nothing leaves the question before it standing.
    stands = state.get("cause", "message") not in (*BY_THE_CUSTOMER, "resume") and not closing.question
    return Conversation(
        language=language,  # type: ignore[typeddict-item]
        window=window,
        proofs=proofs,
        carried={name: text for name, text in carried.items() if text},
        cases=[case.ref for case in _still_of_interest(cases, moved)],
        focus=focus_after(state, cases),
        asked=state.get("asked") if stands else closing.question,
        offer=state.get("offer") if stands else closing.offer,
        reminded=_reminded(state, cases, moved, closing),
        echo=closing.echo,
    )


def _still_of_interest(cases: Sequence[Case], moved: Sequence[Case]) -> list[Case]:
    """The open ones, and the last to end: "sorry, I meant 1043" and "how long will it take?" follow it."""
    ended = [case for case in cases if case.state and not (case.is_open or case.successor)]
    ended = [case for case in ended if case.status != "cancelled"]
    latest = [case for case in ended if case in moved][-1:] or ended[-1:]
    return [case for case in cases if case.is_open or case in latest]


def _reminded(
    state: Conversation, cases: Sequence[Case], moved: Sequence[Case], closing: Closing
) -> list[str]:
    engaged = {*state["spoken_of"], *(case.id for case in moved)}
    reminded = {*state.get("reminded", [])} - engaged
    if any(move.get("call_person") for move in state["plan"]):
        reminded |= {case.id for case in cases}
    elif closing.case and closing.case.id not in engaged and state.get("cause") in BY_THE_CUSTOMER:
        reminded.add(closing.case.id)
    return [case.id for case in cases if case.asking and case.id in reminded]


def said(author: Literal["customer", "assistant"], text: str) -> Said:
    return Said(author=author, text=text[:MAX_REMEMBERED_LENGTH])
