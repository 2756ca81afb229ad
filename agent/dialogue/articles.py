"""The step that puts a question to the shop's articles, and remembers what it was about."""

from dataclasses import asdict

from langgraph.runtime import Runtime

from agent.answers.loop import answer
from agent.answers.material import proven_orders
from agent.dialogue.state import Context, Conversation, Move
from agent.flows.messages import Message
from agent.focus import SUBJECT, Topic, refocused
from agent.inputs import known_email
from agent.understanding.commands import Usage
from agent.understanding.language import name_of
from agent.wording import verbatim

MAX_SUBJECT = 200


def look_up(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    ports, usage, focus = runtime.context.ports, Usage(**state["usage"]), state["focus"]
    signed = known_email(state["input"])
    moves, unanswered = [], False
    for move in state["plan"]:
        if "look_up" not in move:
            moves.append(move)
            continue
        subject = focus[SUBJECT]["value"] if move.get("follows") and SUBJECT in focus else ""
        found = answer(
            move["look_up"],
            subject=subject,
            language=state["language"],
            knowledge=ports.knowledge,
            model=None if move.get("guessed") or usage.failure else ports.model,
            orders=lambda: proven_orders(ports.shop, signed, state["proofs"]),
            window=state["window"][:-1],
            summary=state.get("summary", ""),
            stream=ports.stream,
            guidance=ports.guidance,
            tongue=name_of(state.get("tongue", "")),
        )
        usage += found.usage
        unanswered |= not found.text
        guesses = move["say"].get("choices", []) if move.get("guessed") else []
        reply = Message(
            text=verbatim(found.text), markdown=True, sources=list(found.sources), choices=guesses
        )
        moves.append(Move(say=reply if found.text else move["say"]))
        if found.usage != Usage():
            moves[-1]["answered"] = True
        if found.text:
            titles = [source["title"] for source in found.sources]
            topic = Topic(value=(subject or move["look_up"])[:MAX_SUBJECT], words=titles)
            focus = refocused(focus, {SUBJECT: topic})
    update = Conversation(plan=moves, usage=asdict(usage), missed=unanswered, focus=focus)
    return update if unanswered else update | {"offer": None, "misses": 0}
