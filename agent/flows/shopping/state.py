from agent.flows.messages import Card, Message
from agent.flows.shopping.goods import Goods
from agent.flows.shopping.need import Need
from agent.flows.state import CaseState
from agent.flows.value import Value, free_text
from agent.focus import Topic
from agent.ports.shop import Product
from agent.wording import Reply, Text

NEED = Value(
    "need",
    "what the customer wants to buy, asks about a product or would change about the last suggestion, "
    "with any budget, in their own words",
    why=Reply("So that I suggest something that suits you.", zh="这样我才能推荐适合您的商品。"),
    spot=free_text,
)


class Shopping(CaseState, total=False):
    need: str | None  # the customer's latest words, until they are understood
    goods: Goods | None
    wanted: Need | None
    last: Product | None  # the pick that "cheaper" compares with
    shown: list[str]  # the families that have been picked
    question: Message
    asked: list[str]  # what the questions so far were about
    shortlist: list[Product]  # the pick first
    caveats: list[Text]
    table: Card
    reasons: list[Text]
    words: str  # `need`, once it has been understood
    topic: Topic  # for the focus
