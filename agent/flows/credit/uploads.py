"""Which of the files in one message is which document."""

import re
from collections.abc import Mapping, Sequence

from agent.inputs import File
from agent.understanding.patterns import fold
from agent.wording import Text

# What a document is called in the rules, and what people call their files of it.
_KINDS = {
    "ident|身份": r"(?<![a-z])id(?![a-z])|ident|passport|licen[cs]e|身份|护照|驾照",
    "income|收入": r"income|pay ?(?:slip|stub)|salary|wage|收入|工资|流水",
    "address|live at|居住|地址": r"address|bill|utility|lease|tenancy|居住|地址|住址|水电|租",
}
_PART = re.compile(r"front|back|page ?\d|[正反背]面|第.页")


def shared_out(files: Sequence[File], wanted: Mapping[str, Text]) -> dict[str, list[File]]:
    """By their names, and else in order if there is one for each. Other files are pages of the first.

    An operator checks each, and can send one back.
    """
    shares: dict[str, list[File]] = {}
    unnamed: list[File] = []
    for file in files:
        id = next((id for id, name in wanted.items() if _is_named_as(file, name)), None)
        (shares.setdefault(id, []) if id else unnamed).append(file)
    left = [id for id in wanted if id not in shares]
    if len(unnamed) == len(left) and not any(_PART.search(fold(file["name"])) for file in unnamed):
        shares |= {id: [file] for id, file in zip(left, unnamed, strict=True)}
    elif unnamed:
        shares.setdefault(next(iter(left or wanted)), []).extend(unnamed)
    return {id: shares[id] for id in wanted if id in shares}


def _is_named_as(file: File, document: Text) -> bool:
    called = fold(f"{document['en']} {document['zh']}")
    return any(
        re.search(kind, called) and re.search(names, fold(file["name"])) for kind, names in _KINDS.items()
    )
