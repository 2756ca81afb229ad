"""A finished conversation's verdicts, its transcript, and the table of a round."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from bench.unscripted.conversation import Exchange
from bench.unscripted.outcomes import Ending
from bench.unscripted.situations import Situation

END = "/end"
MARKS = re.compile(
    r"misread=(?P<misread>[\d,]+|none)\s+repeated=(?P<repeated>[\d,]+|none)\s+"
    r"rephrased=(?P<rephrased>yes|no)\s+stuck=(?P<stuck>yes|no)\b\s*(?P<note>.*)"
)
FORM = f"{END} misread=2,3 repeated=none rephrased=yes stuck=no A few words on what went wrong"


@dataclass(frozen=True)
class Verdict:
    """The player's. Messages are numbered from 1."""

    misread: set[int]
    repeated: set[int]
    rephrased: bool
    stuck: bool
    note: str

    @classmethod
    def read(cls, line: str, messages: int) -> "Verdict":
        if not (marks := MARKS.fullmatch(line.removeprefix(END).strip())):
            raise ValueError(f"Give all four verdicts, in this order: {FORM}")
        misread, repeated = (
            {int(n) for n in re.findall(r"\d+", marks[name])} for name in ("misread", "repeated")
        )
        if not messages or (misread | repeated) - set(range(1, messages + 1)):
            raise ValueError(f"This conversation has had {messages} replies.")
        return cls(misread, repeated, marks["rephrased"] == "yes", marks["stuck"] == "yes", marks["note"])


@dataclass(frozen=True)
class Result:
    situation: Situation
    player: str
    exchanges: list[Exchange]
    ending: Ending
    verdict: Verdict

    @property
    def faults(self) -> list[str]:
        """Against the acceptable outcome that it came nearest to."""
        return min((outcome.faults(self.ending) for outcome in self.situation.acceptable), key=len)

    @property
    def right_at_once(self) -> bool:
        return not (self.faults or self.verdict.rephrased)

    @property
    def wrong_effect(self) -> bool:
        return not any(outcome.allows(self.ending) for outcome in self.situation.acceptable)

    @property
    def misread(self) -> set[int]:
        return self.verdict.misread | {n for n, one in enumerate(self.exchanges, 1) if one.missed}

    @property
    def repeated(self) -> set[int]:
        pairs = enumerate(pairwise(self.exchanges), 2)
        return self.verdict.repeated | {n for n, (last, one) in pairs if one.asks and one.reply == last.reply}

    @property
    def dead_end(self) -> bool:
        replies = [one.reply for one in self.exchanges]
        thrice = any(reply and replies[n : n + 3] == [reply] * 3 for n, reply in enumerate(replies))
        return self.verdict.stuck or thrice or not (replies[-1] or self.ending.with_team)

    @property
    def transcript(self) -> str:
        situation = self.situation
        flags = {
            "WRONG EFFECT": self.wrong_effect,
            "DEAD END": self.dead_end,
            "rephrased": self.verdict.rephrased,
        }
        heading = ["WRONG" if self.faults else "right", *(name for name, holds in flags.items() if holds)]
        lines = [f"# {situation.id} ({situation.shop.name}, {situation.topic}): {', '.join(heading)}"]
        lines += [
            situation.brief,
            *(f"! {fault}" for fault in self.faults),
            f"{self.player}: {self.verdict.note}",
        ]
        for n, one in enumerate(self.exchanges, 1):
            marks = {
                "misread": n in self.verdict.misread,
                "missed": one.missed,
                "repeated": n in self.repeated,
                one.fell_back: bool(one.fell_back),
            }
            lines.append(f"{n}> {one.message}" + "".join(f"  <<{name}>>" for name in marks if marks[name]))
            lines.append(textwrap.indent(one.reply, "    "))
        return "\n".join(lines) + "\n\n"


def report(results: list[Result], planned: int) -> str:
    groups = {"All": results}
    for result in sorted(results, key=lambda result: (result.situation.source, result.situation.language)):
        source, language = result.situation.source, result.situation.language
        groups.setdefault(f"{source}, {language if language in ('en', 'zh') else 'other'}", []).append(result)
    lines = [
        f"{len(results)} of {planned} conversations have ended. "
        f"Played by: {', '.join(sorted({result.player for result in results})) or 'nobody'}.\n",
        "| Customers | How many | End right | And without rephrasing | Wrong effects | Dead ends "
        "| Messages | Misread | Marked so by the player | Questions repeated |",
        "|---" * 10 + "|",
        *(_row(name, group) for name, group in groups.items() if group),
        "",
    ]
    lists = {"Ended wrong": "faults", "Wrong effects": "wrong_effect", "Dead ends": "dead_end"}
    for title, name in lists.items():
        lines.append(f"{title}: {' '.join(r.situation.id for r in results if getattr(r, name)) or 'none'}")
    if reasons := Counter(one.fell_back for result in results for one in result.exchanges if one.fell_back):
        lines.append(
            "Fell back from its model: " + "; ".join(f"{n} × {why}" for why, n in reasons.most_common())
        )
    return "\n".join(lines) + "\n"


def _row(name: str, group: list[Result]) -> str:
    def count(measure: Callable[[Result], int], of: int = 0) -> str:
        total = sum(map(measure, group))
        return f"{total} ({total / of:.0%})" if of else str(total)

    messages = sum(len(result.exchanges) for result in group)
    cells = [
        count(lambda result: not result.faults, of=len(group)),
        count(lambda result: result.right_at_once, of=len(group)),
        count(lambda result: result.wrong_effect),
        count(lambda result: result.dead_end),
        str(messages),
        count(lambda result: len(result.misread), of=messages),
        count(lambda result: len(result.verdict.misread), of=messages),
        count(lambda result: len(result.repeated)),
    ]
    return f"| {' | '.join([name, str(len(group)), *cells])} |"
