"""Which orders some words describe: "the one with the kettle", "my last order", "from last week"."""

from collections.abc import Sequence
from datetime import date

from agent.flows.orders.state import Listed
from agent.flows.value import Option
from agent.ports.shop import Shop
from agent.understanding.choices import pick
from agent.understanding.choices.descriptions import mentions, terms_in
from agent.understanding.choices.vocabulary import GOODS
from agent.understanding.patterns import fold, pattern
from agent.understanding.values.dates import DATE, spot_date
from agent.wording import verbatim

_IT = r"(?:order|purchase|one|parcel|package)"
_IT_ZH = r"(?:那[个一笔]?(?:订?单|包裹)|那个|那笔|的订?单|的包裹)"
_ANOTHER = pattern(
    r"\b(?:other|another|different|second|separate|next) (?:\w+ed |pending )?(?:order|purchase)\b",
    r"(?:另外?一?|别的|其他的?|还有一?)[个笔]?订?单",
)
_THE_OTHER = pattern(r"(?<!for )(?<!to )\bthe (?:other|next|second)(?: one\b|\W*$)|另外?一个|下一[个单]")
_SEVERAL = pattern(
    r"\b(?:all|both)(?: of)?(?: my| the)?(?: [a-z]+)? orders\b|(?:所有|全部|两个)[^,。]{0,5}订单"
)
_ALL_OF_THEM = pattern(
    r"^\W*(?:\w+ )?(?<!not )(?:both|all)\b(?! (?:i|right|good)\b)|^(?:两[个单])?都(?!不)|^全部"
)
_ACTS_ON = pattern(
    r"\b(?:return|send back|exchange|swap|cancel|refund) (?:the|my) (?P<thing>[a-z-]+(?: [a-z-]+)?)",
    r"(?:也|还)[想要]{0,2}[退换](?P<物>[^,。]+)",
)
_RECEIVED = pattern(r"\b(?:i (?:received|got)|return|send back)\b|收到的|退货")
# Not "swap it for the one with the lid", nor "the order with the wrong size".
_BY_CONTENTS = pattern(
    r"(?:\border|(?<!for the )(?<!to the )(?<!for )\bone) "
    r"(?:with|containing|that ha[sd]|which ha[sd]) (?:the|my) "
    r"(?!wrong|broken|damaged|missing|same|problem|new|courier|carrier)",
    r"(?:(?<!没)有(?!问题)|买(?!的)|含)[^,。]{1,12}(?:那[个一笔]?订?单|的订单)",
)
_NEWEST = pattern(
    rf"\b(?:last|latest|newest|recent) {_IT}|\bjust (?:placed|ordered|made|bought)\b",
    r"^\W*(?:the |my )?(?:latest|newest|most recent)\W*$",
    r"(?:最近|最新|最后)的?那?一?[个笔次]?订?单|上一[个笔]?订?单|刚刚?才?(?:下|买|拍)的|^最[近新]的",
)
_OLDEST = pattern(r"\b(?:oldest|earliest|older|earlier) (?:order|one)|\bmy first order", r"最早")
_NOT_ARRIVED = ("pending", "shipped")
# The first that matches counts.
_STATES = [
    (
        ("pending",),
        r"(?:n'?t|not|yet to) (?:been |be |yet )*(?:shipped|ship|sent|left|dispatched)|pending|unshipped",
        r"[没未]有?发货?|待发货",
    ),
    (
        _NOT_ARRIVED,
        r"(?:n'?t|not|never) (?:been |yet )*(?:arrived?|come|came|delivered)",
        r"[没未]有?收?到",
    ),
    (("shipped",), r"shipped|on (?:its|it's|the) way|in transit", r"已经?发货|在路上|运输中"),
    (("delivered",), r"delivered|arrived|received", r"已经?(?:送达|签收|收到)|到了"),
    (("cancelled",), r"cancell?ed", r"已经?取消"),
]
_IN_ANSWER = [(states, pattern(rf"(?:{en})\b", zh)) for states, en, zh in _STATES]
_IN_PASSING = [
    (
        states,
        pattern(
            rf"\b(?:the|my) (?:{en}) {_IT}|\b{_IT} (?:that|which)(?:'?s| )[a-z ]{{0,12}}(?:{en})\b",
            rf"\b{_IT} i (?:{en})\b",
            f"(?:{zh})的?{_IT_ZH}",
        ),
    )
    for states, en, zh in _STATES
]
# "It came yesterday" and "I ordered it weeks ago" are no way to tell one order from another.
_PLACED = pattern(
    rf"\b{_IT} (?:from|of|(?:that )?i (?:placed|made|ordered|bought))\b|'s order", rf"[买下订拍]的单|{_IT_ZH}"
)
_GIVE_OR_TAKE = [(pattern(r"month|个月"), 20), (pattern(r"week|周(?![一二三四五六日天])"), 6)]


def speaks_of_another(text: str) -> bool:
    return bool(_ANOTHER.search(fold(text)))


def speaks_of_several(text: str, *, asked: bool) -> bool:
    return bool(_SEVERAL.search(fold(text)) or (asked and _ALL_OF_THEM.search(fold(text))))


def is_not_about(order: Listed, text: str, shop: Shop, *, knows_all: bool) -> bool:
    """Whether a request has left the order that was spoken of. `knows_all` of the customer's orders."""
    folded = fold(text)
    if _THE_OTHER.search(folded):  # which may also be its other item
        return order["status"] == "cancelled" or (len(order["names"]) == 1 and "cancel" in folded)
    if knows_all or not (found := _ACTS_ON.search(folded)):
        return False
    thing = found["thing"] or found["物"]
    terms = terms_in(thing)
    if not terms or _holds(order, text, True) or {*terms} & {*terms_in(" ".join(order["names"]))}:
        return False
    sold = (Option(id=one["sku"], label=verbatim(one["name"])) for one in shop.products(words=terms))
    return bool({*terms} & {*GOODS.values()}) or mentions(thing, list(sold), by_name=True)


def likeliest(text: str, orders: Sequence[Listed]) -> list[str]:
    """Of orders that fit equally, those of which the request can be meant: a return is of what has come."""
    folded = fold(text)
    if _RECEIVED.search(folded):
        orders = [order for order in orders if order["status"] == "delivered"] or orders
    elif "cancel " in folded or "取消" in folded.replace("已取消", ""):
        orders = [order for order in orders if order["status"] == "pending"] or orders
    return [order["id"] for order in orders]


def is_by_contents(text: str) -> bool:
    """The item in "the order with the kettle" is not what the request is about."""
    return bool(_BY_CONTENTS.search(fold(text)))


def is_description(text: str) -> bool:
    """Whether the words single out an order, whichever orders there are."""
    folded = fold(text)
    ways = [_BY_CONTENTS, _NEWEST, _OLDEST, *(way for _, way in _IN_PASSING)]
    return any(way.search(folded) for way in ways) or bool(DATE.search(folded) and _PLACED.search(folded))


def described(text: str, orders: Sequence[Listed], today: date, *, asked: bool) -> list[str] | None:
    """The ids of those that fit, or None if the words describe no order. `orders` has the newest first."""
    folded, fits, says_which = fold(text), list(orders), False
    if (holding := [order for order in fits if _holds(order, text, asked)]) or is_by_contents(text):
        fits, says_which = holding, True
    for states, way in _IN_ANSWER if asked else _IN_PASSING:
        if way.search(folded):
            # What has not arrived may be marked as delivered all the same.
            others = fits if states == _NOT_ARRIVED else []
            fits, says_which = [order for order in fits if order["status"] in states] or others, True
            break
    if (
        (when := DATE.search(folded))
        and (asked or _PLACED.search(folded))
        and (day := spot_date(text, today))
    ):
        slack = next((days for span, days in _GIVE_OR_TAKE if span.search(when[0])), 0)
        near = [order for order in fits if abs((order["placed_on"] - day).days) <= slack]
        # People remember what they bought better than when.
        fits, says_which = near or (fits if says_which else []), True
    if _NEWEST.search(folded):
        fits, says_which = fits[:1], True
    elif _OLDEST.search(folded):
        fits, says_which = fits[-1:], True
    return [order["id"] for order in fits] if says_which else None


def _holds(order: Listed, text: str, asked: bool) -> bool:
    # Where "all", "both" or "the second" would choose among things of any name, they say nothing of these.
    def chooses(names: list[str]) -> bool:
        options = [Option(id=f"item {n}", label=verbatim(name)) for n, name in enumerate(names)]
        return bool(pick(text, options, several=True, asked=asked))

    return chooses(order["names"]) and not chooses([f"zzq{'x' * n}" for n in range(len(order["names"]))])
