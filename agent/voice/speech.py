"""One request in which a model words a turn. Each sentence is shown as soon as it has passed its checks."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from typing import Any, TypedDict

from langchain_core.language_models import BaseChatModel

from agent.phrasebook import sentences_in
from agent.text import clean
from agent.understanding.commands import Usage
from agent.understanding.completion import ModelFailed, complete, deadline_of, usage_of, without_thoughts
from agent.voice.checks import fault_in, fault_in_sentence, is_fit_label, needs_its_original
from agent.voice.script import WHOLE, Part

MAX_READ = 12_000  # characters of a reply

_MARK = re.compile(r"^ *\[(\d{1,2}|button)\] *", re.MULTILINE)
_ENDS = (".", "!", "?", "。", "！", "？", "؟")


class Words(TypedDict):
    """What came of the request. Whatever is not here is said in its fixed words."""

    replies: dict[str, str]  # by the fixed text
    buttons: dict[str, str]
    usage: dict[str, Any]


@dataclass
class Speech:
    parts: Sequence[Part]
    buttons: Sequence[str]
    heard: str  # the customer's recent words
    stream: Callable[[str], None]
    shown: str = ""

    def by(self, model: BaseChatModel, instructions: str, request: str) -> Words:
        try:
            reply = complete(model, instructions, request, deadline=deadline_of(model), on_text=self.preview)
        except ModelFailed as failed:
            self.show("")
            return Words(replies={}, buttons={}, usage=asdict(failed.usage))
        texts, labels = self.read(without_thoughts(reply.text))
        faults = [fault_in(text, part, self.heard) for part, text in zip(self.parts, texts, strict=True)]
        passed = {
            key_of(p): text for p, text, fault in zip(self.parts, texts, faults, strict=True) if not fault
        }
        failure = next((f"wording: {fault}" for fault in faults if fault), "")
        if failure:
            self.show("")
        return Words(replies=passed, buttons=labels, usage=asdict(usage_of(reply) + Usage(failure=failure)))

    def read(self, raw: str) -> tuple[list[str], dict[str, str]]:
        """The text of each part, and the buttons' labels."""
        unnumbered, *rest = _MARK.split(clean(raw[:MAX_READ]))
        marked = list(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))
        by_number = {"1": unnumbered.strip()} | dict(marked)
        texts = [by_number.get(str(n), "").replace(WHOLE, part.text) for n, part in enumerate(self.parts, 1)]
        pairs = [text.partition("\n")[0].partition(" = ")[::2] for mark, text in marked if mark == "button"]
        language = self.parts[0].language
        return texts, {
            old: new for old, new in pairs if old in self.buttons and is_fit_label(new, old, language)
        }

    def preview(self, raw: str) -> None:
        if not raw.rstrip().endswith(_ENDS) or re.search(r"[\d\s]\.$", raw):
            return  # a sentence may yet turn into a promise, and "$12." into "$12.50"
        paragraphs = []
        for part, text in zip(self.parts, self.read(raw)[0], strict=True):
            sentences = sentences_in(text)
            fit = list(takewhile(lambda one: self._may_preview(one, part), sentences))  # noqa: B023
            paragraphs.append(" ".join(fit))
            if fit != sentences:
                break
        self.show("\n\n".join(filter(None, paragraphs)))

    def _may_preview(self, sentence: str, part: Part) -> bool:
        """A question waits for the whole reply, with its card and buttons."""
        is_held = sentence[-1] in "?？؟" or needs_its_original(sentence, part)
        return not is_held and not fault_in_sentence(sentence, part, self.heard)

    def show(self, text: str) -> None:
        if text != self.shown:
            self.shown = text
            self.stream(text)


def key_of(part: Part) -> str:
    return part.aside or part.text


def in_words(
    message: Mapping[str, Any], part: Part, words: Words, labels: Mapping[str, str]
) -> dict[str, Any]:
    """The message as the customer gets it."""
    said = {**message, "text": (text := words["replies"].get(key_of(part), part.text))}
    if needs_its_original(text, part) and not part.aside:
        said["original"] = part.text
    if part.translate and text != part.text:
        said["tongue"] = part.language
    if part.aside and text != part.text and "question" not in said:
        said.pop("choices", None)  # the way out that went with "I don't know"
    if "choices" in said:
        said["choices"] = [labels.get(label, label) for label in said["choices"]]
    if picker := said.get("picker"):
        options = [one | {"label": labels.get(one["label"], one["label"])} for one in picker["options"]]
        said["picker"] = picker | {"options": options}
    return said
