"""Lessons in which of the goods that a message names it is about."""

from collections.abc import Iterator
from itertools import cycle

from agent.flows.value import Option
from agent.understanding.choices.roles import evidence_on
from agent.understanding.patterns import fold
from agent.understanding.ranker import Features
from agent.wording import verbatim
from bench.dialogues.phrases import phrases

GOODS = {"en": ("kettle", "backpack", "scarf"), "zh": ("水壶", "背包", "围巾")}
# What may follow the story, and says nothing of which thing is meant.
ENDINGS = {
    "en": (
        "I would like my money back.",
        "What can you do about it?",
        "Please help, thanks.",
        "Can I send it back?",
    ),
    "zh": ("我想退款。", "请问怎么处理？", "麻烦尽快，谢谢。", "可以退货吗？"),
}
# In these, goods are named that no request is about.
NO_REQUEST = ("shopping", "about the product", "need", "service", "closing", "is it settled", "total", "no")


def lessons(*, held_out: bool) -> Iterator[tuple[str, Features, bool]]:
    """For each name in each phrase: the message, the evidence, and whether that thing is meant."""
    for language, (item, item2, kept) in GOODS.items():
        endings = cycle(ENDINGS[language])
        options = [Option(id=name, label=verbatim(name)) for name in (item, item2, kept)]
        slots = dict.fromkeys(["order", "other", "email", "address", "number", "elsewhere", "product"], "")
        slots |= {"item": item, "item2": item2, "kept": kept, "value": "zz", "old": "zz"}
        for move, templates in phrases(language, held_out=held_out).items():
            for template in templates if move not in NO_REQUEST else ():
                if "{item" in template or "{kept}" in template:
                    for ending in ("", f". {next(endings)}"):
                        text = fold(template.format(**slots) + ending)
                        for one, features in evidence_on(text, options):
                            yield text, features, one.options != (kept,)
