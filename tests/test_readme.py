"""The conversation under "Try it", as printed, with the demo's orders and articles."""

import re
from decimal import Decimal
from pathlib import Path

from shop.backends.sample import sample_shop
from shop.knowledge.demo import load_demo
from shop.knowledge.search import ArticleSearch
from tests.agent.talk import Customer, Operator

TRY_IT = (Path(__file__).parents[1] / "README.md").read_text("utf-8").split("## Try it")[1].split("\n## ")[0]
_, *TURNS = re.findall(r"^\| (.+) \| (.+) \|$", TRY_IT.replace("`", ""), re.MULTILINE)
[OUTCOME] = re.findall(r'The chat says: "(.+)"', TRY_IT)


def shortened_to(printed):
    """A pattern for the whole reply, in which … stands for anything."""
    return "(?s)" + ".*".join(re.escape(part.strip()) for part in printed.split("…"))


def test_the_conversation_goes_as_printed_and_pays_once(transactional_db, settings):
    settings.STILLHERE_DEMO = True
    load_demo()
    shop = sample_shop()
    customer = Customer(shop, knowledge=ArticleSearch())

    for line, printed in TURNS:
        assert re.fullmatch(shortened_to(printed), customer.says(line)), (line, customer.turn.messages)
    assert shop.order("D1001")["refunds"] == []

    assert re.fullmatch(shortened_to(OUTCOME), Operator(customer).approves())
    assert [refund["amount"] for refund in shop.order("D1001")["refunds"]] == [Decimal(89)]
