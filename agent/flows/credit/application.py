"""The application around its materials subgraph, which is all that differs between the versions."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal

from langgraph.graph import START

from agent.flows.credit import steps
from agent.flows.credit.form import FIELDS, PAGES
from agent.flows.credit.materials import UPLOAD
from agent.flows.credit.rules import Rules
from agent.flows.credit.state import Application, applicant
from agent.flows.flow import Flow
from agent.flows.form import next_question
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM
from agent.flows.orders.declarations import focus_of
from agent.flows.orders.lookup import EMAIL, ORDER, add_lookup
from agent.flows.orders.verification import CODE, add_verification
from agent.understanding import examples
from agent.understanding.values import spot_named_order
from agent.wording import Reply

# In a form full of numbers, none may be taken for an order unless it is called one or was asked for.
ANY_ORDER = replace(ORDER, spot=spot_named_order, options=None, called=("order", "订单"))


def application(materials: CaseGraph, **version: Any) -> Flow:
    graph = CaseGraph(Application)
    graph.add_node(steps.identify)
    graph.add_edge(START, "identify")
    graph.add_conditional_edges("identify", verify_or_validate)
    graph.add_node("find_customer", lambda state: {})
    add_lookup(graph, after="find_customer", then="verify")
    graph.add_node("verify", lambda state: {})
    add_verification(graph, after="verify", then="validate")

    graph.add_steps(steps.collect, steps.validate)
    graph.add_conditional_edges("validate", collect_or_confirm)
    graph.add_steps(steps.confirm, steps.assess_risk)
    graph.add_conditional_edges("assess_risk", materials_or_decision)
    graph.add_node("materials", materials.compile())
    graph.add_edge("materials", "await_decision")
    graph.add_steps(steps.await_decision, steps.decide, steps.notify)

    return Flow(
        name="credit",
        single=True,
        title=Reply("Instalments", zh="分期付款"),
        about="Apply for credit, to pay in monthly instalments.",
        request=Reply("Pay in instalments", zh="申请分期付款"),
        examples=examples.beside(__file__),
        values=[*(field.value for field in FIELDS), UPLOAD, ANY_ORDER, EMAIL, CODE],
        graph=graph,
        stages={
            "identify": Reply("Identity", zh="身份"),
            "collect": Reply("Details", zh="填写资料"),
            "confirm": CONFIRM,
            "assess_risk": Reply("Review", zh="审核"),
            "decide": Reply("Decision", zh="结果"),
        },
        takes=("mailbox",),
        focus=lambda state: {name: topic for name, topic in focus_of(state).items() if name == "mailbox"},
        rules=Rules,
        remind_after=timedelta(days=3),
        patience=timedelta(weeks=4),
        **version,
    )


def verify_or_validate(state: Application) -> Literal["find_customer", "validate"]:
    return "validate" if applicant(state) else "find_customer"


def collect_or_confirm(state: Application) -> Literal["collect", "confirm"]:
    return "collect" if next_question(PAGES, state) else "confirm"


def materials_or_decision(state: Application) -> Literal["materials", "await_decision"]:
    return "materials" if state["needs_documents"] and not state.get("approval") else "await_decision"
