"""The numbers of a request: a budget, and limits such as "under 1.5 kg"."""

import re
from decimal import Decimal
from typing import Literal, TypedDict

from agent.flows.shopping.measures import NUMBER, UNITS, Measure, measures_in, number
from agent.flows.shopping.terms import terms_in, words_in
from agent.understanding.patterns import before, blank, pattern
from agent.understanding.values import Amount, find_amounts, read_amount

Side = Literal["most", "least", "about", "stated"]

_LEAD = pattern(
    r"(?P<not>\b(?:no|not|nothing|never|don'?t|can'?t|cannot|won'?t)\b(?: [a-z]+){0,4}? "
    r"|(?:不|别)[要能想可得]?)?"
    r"(?:(?P<most>\b(?:under|below|within|up to|at most|max(?:imum)?|(?:less|lighter|cheaper|smaller) than)"
    r"|<=?|≤|低于|少于|小于|最多|最高|不到)"
    r"|(?P<least>\b(?:over|above|at least|min(?:imum)?|exceed(?:ing)?|(?:more|bigger|larger|heavier) than)"
    r"|>=?|≥|超过|超出|高于|大于|多于|至少|最少|起码|最低)"
    r"|(?P<about>\b(?:around|about|roughly|approx(?:imately)?)|~|大概|大约|约))"
    r"(?: (?:of|is|a|budget|price|spend)|[要有是在:])* ?$"
)
_TRAIL = pattern(
    r" ?(?:(?P<most>以内|以下|之内|内(?!存)|封顶"
    r"|(?:or (?:less|under|below|lighter|smaller)|max|tops)\b(?! ?\W?\d))"
    r"|(?P<least>及?以上|起|\+|(?:or (?:more|over|above|bigger|larger)|and up|minimum)\b)"
    r"|(?P<about>左右|上下|出头|-?ish\b|or so\b))"
)
_TO = pattern(r" ?(?:-|~|to|and|到|至) ?")
_FROM = pattern(rf"(?<![\w.])({NUMBER}) ?(?:-|~|to|and|到|至) ?$")
_PLAIN = pattern(rf"(?<![\w.,:]){NUMBER}(?![\w.,]?\d|[a-z])")
_MAY_SPEND = pattern(r"(?:\b(?:for|have|got|afford|budget\b[a-z' ]{0,20}|go to)|只有|我有|预算\D{0,4}) ?$")
_TWO_OR_THREE = pattern("([一二两三四五六七八])[到至]?([二两三四五六七八九])([百千万])")
_POUNDS = pattern(r"(?<![\d.,])(\d{1,2}(?:\.\d+)? ?)pounds?")
_WEIGHING = pattern(r"weigh|light|heav")
_IN_A_SUM = pattern(
    r" ?(?:dollar|buck|usd|eur|pound|gbp|yuan|rmb|budget|[元块$€]|的?预算|(?:-|to|and|到) ?\d)"
)
_PARTY = pattern(
    r"\b(?:for|family of|group of|sleeps) ([1-9]|two|three|four|five|six)(?= *(?:$|, |(?:under|and|with)\b))"
)
_COUNT = pattern(
    r"(?<![\w.,$€£¥])(\d\d?) "
    r"(?!(?:dollar|buck|euro|pound|rupee|franc|top|thank|year|plu|les)s)([a-z]{3,20}s)\b"
)
_WHAT_ABOUT = pattern(r"\b(?:what|how) about\b")
_CURRENCIES = {
    "JPY": "jpy|yen|日元|円",
    "INR": "inr|rs|rupees?|₹|卢比",
    "KRW": "krw|₩|韩元",
    "HKD": r"hkd|hk\$|港币|港元",
    "TWD": r"twd|nt\$|新?台币",
    "CAD": r"cad|ca?\$|canadian(?: dollars?)?|加元",
    "AUD": r"aud|au?\$|australian(?: dollars?)?|澳元",
    "CHF": "chf|francs?",
    **{code: code.lower() for code in ("SGD", "NZD", "SEK", "NOK", "DKK", "PLN", "BRL", "MXN", "RUB")},
}
# "$" and "元" each name several currencies.
_SHARED_SIGNS = {
    r"(?<!us)\$|dollar|buck": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"},
    "¥": {"CNY", "JPY"},
    "(?<![美欧])元|块": {"CNY", "TWD", "HKD"},
}


class Budget(TypedDict):
    least: Decimal | None
    most: Decimal | None
    target: Decimal | None  # of "around": as near to it as can be, but never over
    currencies: list[str]  # that it may be in. None named means the shop's own


class Limit(TypedDict):
    topic: str  # the attribute that the customer named, if any
    dimension: str
    side: Side
    value: float
    written: str


def take_limits(text: str) -> tuple[list[Limit], str]:
    """The limits in folded text, and the text without them."""
    text = _WHAT_ABOUT.sub(" ", _POUNDS.sub(r"\1lb", text) if _WEIGHING.search(text) else text)
    text = _PARTY.sub(r"\1 people", text)
    limits: list[Limit] = []
    for measure in measures_in(text):
        if not _is_a_measure(measure, text):
            continue
        side, start, end = _side(text, measure.start, measure.end)
        sides, dimension = [(side, measure.value)], measure.dimension
        lower = _FROM.search(text[: measure.start]) if measure.unit else None
        if lower and (low := number(lower[1]) * UNITS[measure.unit][1]) < measure.value:
            sides, start = [("least", low), ("most", measure.value)], lower.start()
        topic = _topic_near(text, start, end)
        if measure.unit == "g" and (topic in ("ram", "storage", "gpu") or measure.value in (16, 32, 64, 128)):
            dimension = "data"  # as in "16G内存"
        written = text[start:end].strip()
        limits += [
            Limit(topic=topic, dimension=dimension, side=s, value=v, written=written) for s, v in sides
        ]
        text = blank(text, [(start, end)])
    for found in _COUNT.finditer(text):  # of things that are no unit: "2 seats"
        if (words := words_in(found[2])) and words[0].section in ("", "topic"):
            side, start, end = _side(text, *found.span())
            limits.append(
                Limit(
                    topic=words[0].term,
                    dimension="",
                    side=side,
                    value=float(found[1]),
                    written=text[start:end],
                )
            )
            text = blank(text, [(start, end)])
    return limits, text


def take_budget(text: str) -> tuple[Budget | None, str]:
    """The budget in folded text whose limits have been taken, and the text without it."""
    text = _TWO_OR_THREE.sub(r"\1\3到\2\3", text)
    text, named = _without_rarer_currency(text)
    amounts = find_amounts(text) or _unmarked_amounts(text)
    if not amounts:
        return None, text
    stated: dict[Side, list[Decimal]] = {"most": [], "least": [], "about": [], "stated": []}
    spans: list[tuple[int, int]] = []
    for amount, following in zip(amounts, [*amounts[1:], None], strict=True):
        side, start, end = _side(text, amount.start, amount.end)
        if following and _TO.fullmatch(text, amount.end, following.start) and amount.value < following.value:
            side, end = "least", following.start
        elif spans and spans[-1][1] == amount.start:
            side = "most"
        stated[side].append(amount.value)
        spans.append((start, end))
    # In "my last one cost $2,000, so under $900", the bound is the budget.
    target = min(stated["about"], default=None)
    most = min(stated["most"] or stated["about"] or stated["stated"], default=None)
    least = max((value for value in stated["least"] if most is None or value <= most), default=None)
    currencies = named or _currencies(text, amounts)
    return Budget(least=least, most=most, target=target, currencies=currencies), blank(text, spans)


def _is_a_measure(measure: Measure, text: str) -> bool:
    written, rest = text[measure.start : measure.end], text[measure.end :]
    if measure.unit == "in":  # "under 1000 in black"
        return " " not in written or (measure.value < 250 and bool(re.match(r" (?:screen|monitor)", rest)))
    if written[-1] in "kw" and re.fullmatch(r"\dk|\d(?:\.\d+)?w", written):  # "under 2k" is money
        side, *_ = _side(text, measure.start, measure.end)
        priced = _MAY_SPEND.search(before(text, measure.start)) or _IN_A_SUM.match(rest)
        return (
            side in ("stated", "least")
            and not priced
            and not re.search(r"\dk? ?(?:-|to|and|到) ?$", text[: measure.start])
        )
    return not re.match(r"[ -]olds?\b", rest) and written not in ("一天", "one day", "一杯")


def _side(text: str, start: int, end: int) -> tuple[Side, int, int]:
    """Which way a number bounds, and its span with the words that say so."""
    leading = before(text, start)
    lead, trail = _LEAD.search(leading), _TRAIL.match(text, end)
    side: Side = "stated"
    for candidate in ("about", "least", "most"):
        if (lead and lead[candidate]) or (trail and trail[candidate]):
            side = candidate
    if lead and lead["not"]:
        direct = len(lead["not"].split()) == 1  # "not red and under 50" is still under 50
        if side == "least" and not lead["least"].startswith(("at least", "min")):
            side = "most"
        elif side == "most" and direct:
            side = "least"
        else:
            return side, start - len(leading) + lead.end("not"), trail.end() if trail else end
    return side, start - len(lead[0]) if lead else start, trail.end() if trail else end


def _topic_near(text: str, start: int, end: int) -> str:
    nearest = [*words_in(text[end : end + 16])[:1], *words_in(before(text, start))[-1:]]
    return next((word.term for word in nearest if word.section == "topic"), "")


def _unmarked_amounts(text: str) -> list[Amount]:
    """A number alone, a range, or what follows "I have" or "cannot exceed"."""
    found = [Amount(read_amount(m[0]) or Decimal(0), *m.span()) for m in _PLAIN.finditer(text)]
    if len(words_in(text)) == 1 and (value := read_amount(text)) and value > 1:  # not "a red one"
        return [Amount(value, 0, len(text))]
    if len(found) == 1 and found[0].value >= 20 and not terms_in(_PLAIN.sub(" ", text)):
        return found  # "ok, 800 then"
    if len(found) == 2 and _TO.fullmatch(text, found[0].end, found[1].start) and found[1].value >= 20:
        return found
    return [
        amount
        for amount in found
        if _side(text, amount.start, amount.end)[0] != "stated"
        or (amount.value >= 20 and _MAY_SPEND.search(before(text, amount.start)))
    ]


def _without_rarer_currency(text: str) -> tuple[str, list[str]]:
    """A currency that `find_amounts` does not know gives way to a sign that it does."""
    for code, names in _CURRENCIES.items():
        marked, count = re.subn(
            rf"(?<![a-z])(?:{names})\.? ?(?=\d)|(?<=[\dk百千万]) ?(?:{names})(?![a-z])", "$", text
        )
        if count:
            return marked, [code]
    return text, []


def _currencies(text: str, amounts: list[Amount]) -> list[str]:
    amount = next((amount for amount in amounts if amount.currency), None)
    if amount is None or amount.currency is None:
        return []
    written = text[amount.start : amount.end]
    shared = next((codes for sign, codes in _SHARED_SIGNS.items() if re.search(sign, written)), set())
    return [amount.currency, *sorted(shared - {amount.currency})]
