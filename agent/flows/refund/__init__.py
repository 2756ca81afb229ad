from agent.flows.flow import Errand, Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM
from agent.flows.orders.buttons import REFUND_IT
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.items import CHOOSE_ITEMS, ITEMS
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER, add_lookup
from agent.flows.orders.payouts import NOTICES
from agent.flows.refund import steps
from agent.understanding import examples
from agent.wording import Reply

graph = CaseGraph(steps.Refund)
add_lookup(graph, then="check_order")
graph.add_steps(
    steps.check_order,
    steps.choose_items,
    steps.give_reason,
    steps.work_out_amount,
    steps.confirm,
    steps.check_policy,
    steps.await_approval,
    steps.follow_decision,
    steps.await_parcel,
    steps.issue_refund,
    steps.report,
)

FLOW = about_an_order(
    Flow(
        name="refund",
        title=Reply("Refund", zh="退款"),
        about="Get money back for delivered items, or return them. "
        "Not for questions about the refund policy.",
        request=Reply("I'd like a refund", zh="我要退款"),
        examples=examples.beside(__file__),
        values=[ORDER, EMAIL, ITEMS, steps.REASON],
        graph=graph,
        stages={
            "list_orders": FIND_ORDER,
            "choose_items": CHOOSE_ITEMS,
            "give_reason": Reply("Reason", zh="原因"),
            "confirm": CONFIRM,
            "check_policy": Reply("Approval", zh="审批"),
            "await_parcel": Reply("Refund", zh="退款"),
        },
        errands={
            "refund": Errand(
                Reply("Refund", zh="退款"), ["delivered"], lambda why: {"reason": why, "triaged": why}
            )
        },
        notices=NOTICES,
        focus=steps.focus,
        answers={"amount": steps.how_much, "timing": steps.how_long},
    ),
    offers={"delivered": REFUND_IT},
)
