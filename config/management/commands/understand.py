import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from agent.first_message import intent_of, slots_in, with_every_intent
from agent.text import clean
from agent.understanding.classifier import Classifier
from agent.understanding.encoder import load_encoder
from agent.understanding.situation import Situation
from chat.runtime.flows import flows
from config.ports import understander

MAX_TEXT = 8000  # as in the chat

Judge = Callable[[str], tuple[str, float]]


class Command(BaseCommand):
    help = 'Reads {"text"} lines on stdin and writes {"intent", "confidence", "slots"} for each.'
    requires_system_checks = []
    stealth_options = ("stdin",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--examples",
            type=Path,
            metavar="FILE",
            help='learn the intents of these {"text", "intent"} lines instead',
        )

    def handle(self, *args: Any, examples: Path | None, **options: Any) -> None:
        today = timezone.localdate()
        judge = _by_examples(examples) if examples else _as_the_chat_would(today)
        for row in _rows(options.get("stdin") or sys.stdin.buffer, "stdin", "text"):
            text = row["text"]
            intent, confidence = judge(text) if text.strip() else ("unknown", 1.0)
            answer = {"intent": intent, "confidence": round(confidence, 4), "slots": slots_in(text, today)}
            self.stdout.write(json.dumps(answer, ensure_ascii=False))
            self.stdout.flush()  # a caller may wait for each answer before it sends the next line


def _as_the_chat_would(today: date) -> Judge:
    situation = Situation(flows=with_every_intent(flows()), today=today)
    understand = partial(understander().understand, situation=situation)

    def judge(text: str) -> tuple[str, float]:
        understanding = understand(text)
        return intent_of(understanding.commands), understanding.confidence

    return judge


def _by_examples(file: Path) -> Judge:
    examples = defaultdict(list)
    try:
        with file.open("rb") as lines:
            for row in _rows(lines, str(file), "text", "intent"):
                examples[row["intent"]].append(row["text"])
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    if len(examples) < 2:
        raise CommandError(f"{file} needs examples of at least two intents; it has {len(examples)}.")
    cache = settings.STILLHERE_CACHE
    try:
        classifier = Classifier.learn(examples, load_encoder(settings.STILLHERE_ENCODER, cache), cache)
    except ValueError as error:
        raise CommandError(f"{file}: {error}") from None

    def judge(text: str) -> tuple[str, float]:
        verdict = classifier.classify(text)
        return verdict.intent, verdict.confidence

    return judge


def _rows(lines: Iterable[bytes], source: str, *keys: str) -> Iterator[dict[str, str]]:
    for number, line in enumerate(lines, 1):
        try:
            if written := line.decode("utf-8-sig").strip():
                yield _fields(json.loads(written), keys)
        except UnicodeDecodeError:
            raise CommandError(f"{source}, line {number}: not UTF-8. Save it in that encoding.") from None
        except json.JSONDecodeError as error:
            raise CommandError(
                f"{source}, line {number}: not JSON ({error.msg}, column {error.colno})."
            ) from None
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{source}, line {number}: {error}.") from None


def _fields(row: object, keys: tuple[str, ...]) -> dict[str, str]:
    fields = {}
    for key in keys:
        value = row.get(key) if isinstance(row, dict) else None
        if not isinstance(value, str):
            raise ValueError(f'expected an object with a string "{key}"')
        if len(value) > MAX_TEXT:
            raise ValueError(f'"{key}" is longer than {MAX_TEXT:,} characters')
        fields[key] = clean(value)
    if fields.get("intent") == "":
        raise ValueError('"intent" is empty')
    return fields
