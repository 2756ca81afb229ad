"""A turn's words, kept so that it says the same when it is run again.

They come after the conversation's checkpoint, which is saved before any case runs. So they are noted on that
checkpoint, as a write that belongs to no task: encrypted, pruned and erased with it.
"""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple

from agent.voice.speech import Words

CHANNEL = "words"
TASK = "voice"


def recall(saved: CheckpointTuple | None) -> Words | None:
    noted = saved.pending_writes or [] if saved else []
    return next((words for task, name, words in noted if (task, name) == (TASK, CHANNEL)), None)


def note(checkpointer: BaseCheckpointSaver[Any], saved: CheckpointTuple, words: Words) -> None:
    checkpointer.put_writes(saved.config, [(CHANNEL, words)], TASK)
