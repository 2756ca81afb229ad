"""Where one request in a message ends and the next begins, and which parts ask for nothing."""

from itertools import pairwise

from agent.understanding.local.actions import actions_in, asks_for_something, names_shop_business
from agent.understanding.phrasing import PUNCTUATION, blank, clauses, fold, is_question, pattern, plain, tidy
from agent.understanding.values import spot_order, spot_orders

MAX_REQUESTS = 3
MAX_SPLIT = 600  # a longer message is a story, and is read as one

_JOINT = pattern(r" (?=(?:and|also|then|plus|but|&) )|(?=另外|还有|顺便|然后|并且|同时|以及|再帮)")
_LEFT_OVER = pattern(
    r"\b(?:i|im|and|but|so|no|ok|please|thanks|actually|sorry|any ?more|just|now|btw)\b",
    r"算了|谢谢|订单|这个|[我了吧啊那就先 ?]",
)
_OPENERS = {"oh", "actually", "sorry", "um", "well", "不好意思"}
_ANNOUNCED = pattern(r"\balso\b|另外|还有|顺便")
_POLICY = pattern("policy|政策")
_REPROACH = pattern(r"\b(?:why|you|they|if \w+) $|为什么|为啥|怎么")
_LISTED = pattern(r"\0 ?(?:,|and|&|和|跟|与|、|还有) ?(?:order |订单)?#?\0")
_CONDITION = pattern(r"\b(?:if|otherwise|or)\b|如果|不然|否则|不行的话")
_CONTACT = pattern(
    r"(?:\b(?:and )?(?:my |the )?e-?mail(?: address)?(?: is|:)?"
    r"|(?:我的)?邮箱[是:]?) ?[\w.+'-]{1,64}@[\w.-]{1,80}",
    r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w.-]{1,80}",
)
# What follows from the request before it: "cancel it and give me my money back".
_SEQUEL = pattern(
    r"\b(?:get|give me|issue|want|have|send me) (?:a |my |the )?(?:full )?(?:refund|money)",
    r"\brefund (?:me|it|my money|the money)",
    r"\b(?:how|what|where) (?:do|can|should) i\b",
    r"\b(?:is (?:that|it) possible|where is it|can you help|how long|when will)|退款|退钱|钱退|怎么|可以吗",
    r"多久",
)
_NEGATED = pattern(
    r"\b(?:(?:do ?n'?t|do not|no longer|never) (?:really )?"
    r"(?:(?:want|need|wish|wanna)(?: you)? (?:an? |to |the |my |any |to get an? )?)?"
    r"|not (?:asking|looking) (?:for|to) (?:an? )?|no need (?:to|for) (?:an? )?|not an? |instead of an? )"
    r"(?:refund|return|cancel|cancell?ation|exchange|change|money back)\b"
    r"(?:(?! but | just | i )[^,.;!?]){0,40}",
    r"(?:不想|不打算|不用|不需要|不要|(?<!特)别|不是[要想]|先不|(?<![还么啥能退换给可])不(?=.{1,3}了))再?"
    r"(?:申请|给我|帮我)?(?:退[款货]?|取消|换货?|修?改)(?:订单|地址)?了?",
)


def without_negated(text: str) -> tuple[str, frozenset[str]]:
    """The message without its "I don't want a refund", and the actions that were turned down."""
    folded = fold(text)
    spans = [
        found.span()
        for found in _NEGATED.finditer(folded)
        # "Why don't you refund me" and "if you don't cancel it" turn nothing down.
        if not _REPROACH.search(folded[max(0, found.start() - 12) : found.start()])
    ]
    return tidy(blank(text, spans)), actions_in(" ".join(text[start:end] for start, end in spans))


def split(text: str) -> list[str]:
    """The parts that may each be a request. The classifier has the last word."""
    if len(text) > MAX_SPLIT:
        return [text]
    starts: list[int] = []
    for start, end in _pieces(text):
        piece = text[start:end]
        if _is_request(piece) and not (starts and _follows_on(piece, text[starts[-1] : start])):
            starts.append(start)
    edges = [0, *starts[1:MAX_REQUESTS], len(text)]
    return [
        text[start:end].strip(PUNCTUATION.replace("?", "").replace("？", ""))
        for start, end in pairwise(edges)
    ]


def core_of(text: str) -> str | None:
    """The one request in a message, without the story around it."""
    pieces = pieces_of(text)
    return next(filter(_is_request, pieces), None) if len(pieces) > 1 else None


def gist(text: str) -> str:
    """What to classify. "Cancel it and give me my money back" is a cancellation, and an email no subject."""
    core = core_of(text) if {"cancel", "refund"} <= actions_in(text) else None
    if core and actions_in(core) == {"cancel"}:
        return core
    contact = _CONTACT.search(fold(text[:MAX_SPLIT]))
    return (contact and tidy(blank(text, [contact.span()])).rstrip(",，")) or text


def first_and_rest(text: str) -> tuple[str, str]:
    end = next((end for _, end in _pieces(text[:MAX_SPLIT]) if plain(text[:end]) not in _OPENERS), 0)
    return text[:end], tidy(text[end:])


def pieces_of(text: str) -> list[str]:
    """Its clauses, cut again at each "and" or "also"."""
    return [text[start:end] for start, end in _pieces(text[:MAX_SPLIT])]


def before_request(text: str) -> str:
    pieces = _pieces(text[:MAX_SPLIT])
    return text[: next((start for start, end in pieces if _is_request(text[start:end])), 0)].strip(
        PUNCTUATION
    )


def says_nothing(rest: str) -> bool:
    return not _LEFT_OVER.sub("", plain(rest))


def listed_orders(text: str) -> list[str]:
    """The orders of "cancel 1042 and 1043"; nothing if they are only mentioned apart."""
    orders = spot_orders(text)[:MAX_REQUESTS] if len(text) <= MAX_SPLIT else []
    rest = fold(text)
    orders.sort(key=lambda order: rest.find(order.lower()))
    for order in orders:
        rest = rest.replace(order.lower(), "\0")
    return orders if _LISTED.search(rest) else []


def _pieces(text: str) -> list[tuple[int, int]]:
    folded = fold(text)
    return [
        span
        for start, end in clauses(text)
        for span in pairwise([start, *(found.start() for found in _JOINT.finditer(folded, start, end)), end])
    ]


def _is_request(piece: str) -> bool:
    return asks_for_something(piece) and bool(names_shop_business(piece) or spot_order(piece))


def _follows_on(piece: str, earlier: str) -> bool:
    order = spot_order(piece)
    if order and spot_order(earlier) not in (None, order):
        return False
    folded = fold(piece)
    if _CONDITION.search(fold(earlier[-12:]) + folded[:12]):
        return True
    if _ANNOUNCED.search(folded) or (_POLICY.search(folded) and not is_question(earlier)):
        return False
    return bool(_SEQUEL.search(folded) or actions_in(piece) & actions_in(earlier))
