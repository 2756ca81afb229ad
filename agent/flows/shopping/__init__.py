"""The shopping adviser. It knows no catalogue: it reads the attributes of whichever one the shop has."""

from langgraph.graph import START

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.shopping.goods import identify
from agent.flows.shopping.need import Request
from agent.flows.shopping.replies import WHERE
from agent.flows.shopping.state import NEED, Shopping
from agent.flows.shopping.steps import ask, compare, recommend, search, understand
from agent.understanding import examples
from agent.wording import Reply

graph = CaseGraph(Shopping)
for step in (understand, search, ask, compare, recommend):
    graph.add_node(step)
graph.add_edge(START, "understand")
graph.add_edge_unless_finished("understand", "search")
graph.add_edge("ask", "understand")
graph.add_edge("compare", "recommend")

FLOW = Flow(
    name="shopping",
    title=Reply("Shopping advice", zh="选购建议"),
    about="Find, compare or recommend products to buy, or answer any question about a product: its details, "
    "sizes, colours, price, stock and where to buy it.",
    request=Reply("Help me choose a product", zh="帮我挑选商品"),
    examples=examples.beside(__file__),
    values=[NEED],
    graph=graph,
    stages={
        "understand": Reply("Your needs", zh="了解需求"),
        "search": Reply("Search", zh="搜索"),
        "compare": Reply("Compare", zh="对比"),
        "recommend": Reply("Recommend", zh="推荐"),
    },
    focus=lambda state: {"products": state["topic"]} if "topic" in state else {},
    takes=("products", "items"),
    offer=lambda focus: WHERE() if "products" in focus else None,
    recognises=lambda text, ports: identify(Request(text), ports.shop, None) is not None,
    acts=False,
    follow_ups=True,
)
