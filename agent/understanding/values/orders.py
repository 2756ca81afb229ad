import re
import unicodedata

from agent.understanding.patterns import before, blank, fold, pattern
from agent.understanding.values.addresses import address_span
from agent.understanding.values.amounts import find_amounts
from agent.understanding.values.dates import DATE
from agent.understanding.values.emails import without_emails
from agent.understanding.values.numbers import UNIT, with_few_numbers, with_spelt_digits
from agent.understanding.values.odd_orders import labelled_orders, whole_answer

MAX_ORDER_NUMBER = 64

_TOKEN = pattern(r"[a-z0-9]+(?:[-_/][a-z0-9]+)*")
_GLUED_LABEL = pattern(r"\b(order|purchase|refund|cancel|no)(?=\d{3})")
_NOT_ORDERS = pattern(
    DATE.pattern,
    r"https?://\S+|\+\d[\d -]{6,18}|(?<![\w-])\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}(?![\w-])",
    r"(?<![\w#])\d{1,3}(?:,\d{3})+\b(?!,?\d)|\b\d{1,9}[.:]\d\d?\b",
)
_NAMED = pattern(
    r"\b(?:order|purchase|invoice|booking|ref|reference)(?: ?(?:number|num|nr|no|id|ref|code))?\.?"
    r"(?: is| was)?[ :#=]{0,4}$",
    r"(?:订单|定单|单子|单号|编号)(?:号码?|编号)?[是为]?[ :#]{0,4}$",
)
_BUYING = pattern(r"\b(?:(?:want|like|need|going) to|i|we) (?:order|purchase) $")
_MARKED = pattern(
    r"(?:#|\bno\.|\bnumber|\bnr\.?) ?$",
    r"\b(?:refund|cancel|return|track|exchange|meant|where'?s|where is|status of) $",
    r"(?:退款?|退货|取消|查一?下?|查询) ?$",
)
_SOMETHING_ELSE = pattern(
    r"\b(?:phone|mobile|cell|tel|call me(?: on| at)?|whatsapp|zip|postcode|code|pin|card"
    r"|ending(?: in| with)?|account"
    r"|item|sku|product|model|size|tracking|apt|suite|room|flat|unit|box|rtx|gtx|since|year|born in"
    r"|not(?: order)?|instead of(?: order)?)"
    r"(?: (?:number|no\.?|id))?(?: is)?[ :#]{0,3}$",
    r"(?:电话|手机号|邮编|验证码|尾号|卡号|型号|货号|快递单号|运单号|qq|微信|不是(?:订单)?)"
    r"(?:号码?)?[是为]?[ :#]{0,3}$",
)
_SHAPE = pattern(
    r"\d{4,}|(?!rtx|gtx|rx|i\d-)[a-z]{1,6}[-_]?\d{4,}[a-z]?",
    r"(?=(?:\D*\d){5})[a-z0-9]+(?:[-_/][a-z0-9]+)+|(?=(?:\D*\d){4})[a-z0-9]{10,}",
)
_A_COUNT = pattern(r"\b(?:other|those|these|all|last|first) \d\d?\b")
_MOBILE = pattern(r"1[3-9]\d{9}")
_YEAR = pattern(r"\b(?:in|from|of|january|february|march|april|june|july|august|\w{3,6}ber) 20[123]\d$")
_MEASURE = pattern(rf"\d+(?:{UNIT.pattern}|st|nd|rd|th|k|x)")


def spot_orders(text: str) -> list[str]:
    """Every order number in a message, those that are called one first."""
    named, others = _named_and_others(text)
    return list(dict.fromkeys(named + others))


def spot_named_order(text: str) -> str | None:
    return next(iter(_named_and_others(text)[0]), None)


def _named_and_others(text: str) -> tuple[list[str], list[str]]:
    normal = _normal(text)
    odd = [(number, span) for number, span in labelled_orders(normal) if len(number) <= MAX_ORDER_NUMBER]
    folded, tokens = _candidates(blank(normal, (span for _number, span in odd)))
    named, others = [number for number, _span in odd], []
    for token in tokens:
        lead = before(folded, token.start())
        if _SOMETHING_ELSE.search(lead) or (_BUYING.search(lead) and token[0].isdigit()):
            continue
        if _NAMED.search(lead):
            if (
                len(token[0]) > 2
                or "#" in lead[-2:]
                or not folded[token.end() : token.end() + 2].strip(" .,?!")[:1]
            ):
                named.append(token[0].upper())
        elif _stands_alone(token[0], lead):
            others.append(token[0].upper())
    return named, others


def spot_order(text: str) -> str | None:
    return next(iter(spot_orders(text)), None)


def read_order(text: str) -> str | None:
    """Also a short or oddly shaped number, if there is little else in the answer."""
    if order := whole_answer(_normal(text)) or spot_order(text):
        return order
    folded, tokens = _candidates(_normal(text))
    if len(tokens) != 1 or _SOMETHING_ELSE.search(before(folded, tokens[0].start())):
        return None
    if _A_COUNT.search(folded):
        return None
    return tokens[0][0].upper() if len(folded.split()) <= (5 if len(tokens[0][0]) > 2 else 2) else None


def _normal(text: str) -> str:
    # NFKC can swell a text 18 times.
    return with_few_numbers(with_spelt_digits(unicodedata.normalize("NFKC", text)[: len(text) + 100]))


def _candidates(normal: str) -> tuple[str, list[re.Match[str]]]:
    """The words that hold a digit and are no date, price, phone number, measure or part of an address."""
    folded = fold(normal)
    if not any(map(str.isdigit, folded)):
        return folded, []
    folded = _GLUED_LABEL.sub(r"\1 ", without_emails(folded))
    taken = [found.span() for found in _NOT_ORDERS.finditer(folded)]
    taken += [(amount.start, amount.end) for amount in find_amounts(folded)]
    if address := address_span(folded):
        taken.append(address)
    return folded, [
        token
        for token in _TOKEN.finditer(blank(folded, taken))
        if len(token[0]) <= MAX_ORDER_NUMBER
        and any(map(str.isdigit, token[0]))
        and not _MEASURE.fullmatch(token[0])
        and not (token[0].isdigit() and len(token[0]) < 6 and _is_measured(folded, token))
    ]


def _is_measured(folded: str, token: re.Match[str]) -> bool:
    # In "订单1042本来…" and "#1042 items missing" the next word is no unit.
    lead = before(folded, token.start())
    labelled = lead.endswith("#") or (len(token[0]) > 3 and _NAMED.search(lead))
    return not labelled and bool(UNIT.match(folded, token.end()))


def _stands_alone(token: str, lead: str) -> bool:
    if len(token) > 2 and _MARKED.search(lead):
        return True
    return bool(_SHAPE.fullmatch(token)) and not _MOBILE.fullmatch(token) and not _YEAR.search(lead + token)
