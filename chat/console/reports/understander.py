"""The understander that learns from operators."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from django import db

from agent.understanding.classifier import Classifier, Examples
from agent.understanding.commands import Understanding
from agent.understanding.features import normalise
from agent.understanding.local import LocalUnderstander
from agent.understanding.situation import Situation
from chat.console.reports import lessons

logger = logging.getLogger(__name__)

LOOK_SECONDS = 5


class TaughtUnderstander:
    """The local understander with the operators' examples.

    A phrase itself is known at once. Those like it are known once it has learnt again, in the background.
    """

    def __init__(self, classifier: Classifier, learn: Callable[[Examples], Classifier]) -> None:
        self.classifier, self.learn = classifier, learn
        self.examples: Examples = {}
        self.by_heart: dict[str, str] = {}
        self.learner = ThreadPoolExecutor(1, "learning")
        self.learning: Future[None] | None = None
        self.lock = threading.Lock()

    def understand(self, text: str, situation: Situation) -> Understanding:
        self.catch_up()
        return LocalUnderstander(replace(self.classifier, by_heart=self.by_heart)).understand(text, situation)

    def catch_up(self) -> None:
        with self.lock:
            if (examples := lessons.examples) is not self.examples and examples != self.examples:
                self.by_heart = {normalise(each): intent for intent in examples for each in examples[intent]}
                self.learning = self.learner.submit(self._learn_again)
            self.examples = examples

    def keep_up(self) -> None:
        """A worker's thread. Without it, learning would not begin until the message that needed it."""
        while True:
            self.look_for_examples()
            db.connection.close()
            time.sleep(LOOK_SECONDS)

    def look_for_examples(self) -> None:
        with suppress(db.Error):
            lessons.refresh()
        self.catch_up()

    def _learn_again(self) -> None:
        try:
            self.classifier = self.learn(lessons.examples)
        except Exception:
            logger.exception("Could not learn the operators' examples")
