"""A model fills the query for a question that the rules cannot read. It sees no order or figure."""

from datetime import date
from typing import Any, get_args

from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel, Field, ValidationError

from agent.flows.sales import replies
from agent.flows.sales.names import ProductNames
from agent.flows.sales.periods import Period
from agent.flows.sales.query import CannotAnswer, Goods, Measure, Query, category, completed
from agent.ports.sales import Cancelled, Grouping, Sales
from agent.understanding.completion import ModelFailed, complete, deadline_of, tool
from agent.understanding.patterns import fold
from agent.understanding.prompt import as_json
from agent.wording import listing, localise

MAX_CATEGORIES = 200
RULES = """\
Turn an operator's `question` about a shop's sales into one call of `query`. A follow-up keeps whatever \
it does not change of `last_query`. If the query cannot express all of the question, make no call."""


class Asked(BaseModel):
    measure: Measure
    first_day: date = Field(ge=date(1900, 1, 1))
    last_day: date = Field(le=date(2200, 1, 1))
    by: Grouping | None = None
    top: int | None = Field(None, ge=1, le=1000)
    lowest: bool = False
    only: list[str] = []
    without: list[str] = []
    against_last_year: bool = False
    cancelled: Cancelled | None = None
    currency: str = ""


def _choice(kind: Any) -> dict[str, Any]:
    return {"type": "string", "enum": list(get_args(kind))}


_DAY = {"type": "string", "description": "YYYY-MM-DD"}
_GOODS = {
    "type": "array",
    "items": {"type": "string"},
    "description": "Categories, or words of products' names",
}
TOOL = tool(
    "query",
    "Sums over the orders placed in a period, beside the period before.",
    {
        "measure": _choice(Measure),
        "first_day": _DAY,
        "last_day": _DAY,
        "by": _choice(Grouping),
        "top": {"type": "integer", "description": "For a ranking: how many"},
        "lowest": {"type": "boolean", "description": "It begins with the worst"},
        "only": _GOODS,
        "without": _GOODS,
        "against_last_year": {"type": "boolean"},
        "cancelled": _choice(Cancelled) | {"description": "Cancelled orders, if the question names them"},
        "currency": {"type": "string"},
    },
    ["measure", "first_day", "last_day"],
)


def filled(
    model: BaseChatModel, question: str, earlier: Query | None, today: date, span: Period, sales: Sales
) -> Query | None:
    categories, currencies = sales.categories(), sales.currencies()
    shop = {
        "orders_from_and_to": list(span),
        "categories": categories[:MAX_CATEGORIES],
        "currencies": currencies,
    }
    request = localise({"question": question, "today": today, **shop, "last_query": earlier}, "en")
    try:
        [call] = complete(
            model, RULES, as_json(request), tools=[TOOL], deadline=deadline_of(model)
        ).tool_calls
        asked = Asked.model_validate({name: value for name, value in call["args"].items() if value})
    except (ModelFailed, ValidationError, ValueError):
        return None
    if asked.first_day > asked.last_day or asked.currency not in ("", *currencies):
        return None
    names = ProductNames(sales.products)

    def goods(words: str) -> Goods:
        found = next((category(name) for name in categories if fold(name) == fold(words)), None)
        if not (found := found or names.goods(words)):
            raise CannotAnswer(replies.LEFT_OVER(what=listing([replies.QUOTED(words=words[:100])])))
        return found

    return completed(
        asked.model_dump(include={"measure", "top", "lowest", "cancelled", "currency"})
        | {"period": [asked.first_day, asked.last_day], "by": asked.by or ("product" if asked.top else None)}
        | {"only": [*map(goods, asked.only)], "without": [*map(goods, asked.without)]}
        | {"against": "year" if asked.against_last_year else "period"}
    )
