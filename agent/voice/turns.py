"""Putting a finished turn into a model's words, once."""

from typing import Any, cast

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple

from agent.dialogue.graph import records_for
from agent.dialogue.state import Conversation
from agent.ports import Ports
from agent.turn import Turn
from agent.understanding.commands import Usage
from agent.understanding.completion import transcript
from agent.understanding.language import name_of
from agent.understanding.prompt import instructions
from agent.voice import memo
from agent.voice.script import RULES, as_request, buttons_of, own_buttons, parts_of
from agent.voice.speech import Speech, in_words

RECENT = 6  # messages


def give_voice(
    turn: Turn, saved: CheckpointTuple, checkpointer: BaseCheckpointSaver[Any], ports: Ports
) -> None:
    """Reword `turn.messages`. `saved` is the checkpoint that planned the turn."""
    state = cast(Conversation, saved.checkpoint["channel_values"])
    tongue, has_aside = state.get("tongue", ""), any("aside" in message for message in turn.messages)
    language, translate = tongue or turn.language, bool(tongue)
    # An answer from the articles has been the turn's second request.
    is_worth_it = state["cause"] == "message" and not any(move.get("answered") for move in state["plan"])
    if not ports.model or turn.catalogue or not (translate or has_aside or is_worth_it):
        return
    records = records_for(state, ports)
    shown = records.shown(state.get("look_ups", [])) if has_aside else {}
    if not (parts := parts_of(turn.messages, shown, language, translate=translate)):
        return

    labels = own_buttons(language) if translate else {}
    if (words := memo.recall(saved)) is None and not turn.usage.failure:
        before = state["window"][: _last_heard(state) + 1][-RECENT:]
        every = [label for message in turn.messages for label in buttons_of(message)] if translate else []
        buttons = [label for label in dict.fromkeys(every) if label not in labels]
        request = as_request(
            list(parts.values()),
            language=name_of(language),
            records=shown,
            recent=transcript(before).splitlines(),
            buttons=buttons,
        )
        heard = " ".join(line["text"] for line in before if line["author"] == "customer")
        speech = Speech(list(parts.values()), buttons, f"{heard} {ports.policy.shop_name}", ports.stream)
        words = speech.by(
            ports.model, instructions(RULES, {"shop": ports.policy.shop_name}, ports.guidance), request
        )
        memo.note(checkpointer, saved, words)
    if words:
        turn.usage += Usage(**words["usage"])
        for n, part in parts.items():
            turn.messages[n] = in_words(turn.messages[n], part, words, words["buttons"] | labels)


def _last_heard(state: Conversation) -> int:
    """The window already ends with some of this turn's fixed replies."""
    return max((n for n, line in enumerate(state["window"]) if line["author"] == "customer"), default=-1)
