"""The sales analyst. Each step stores its work, and leaves only the key of it in the checkpoint."""

from datetime import date
from typing import Annotated, Any

from langgraph.channels import UntrackedValue
from langgraph.graph import START
from langgraph.runtime import Runtime

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.sales import analysis, periods, replies, scope
from agent.flows.sales.analysis import Section
from agent.flows.sales.by_model import filled
from agent.flows.sales.names import ProductNames
from agent.flows.sales.periods import Period
from agent.flows.sales.presenter import Presenter, spreadsheet, subject_of
from agent.flows.sales.query import TIMES, CannotAnswer, Query, completed
from agent.flows.sales.question import MAX_LENGTH, query_of
from agent.flows.sales.scope import days_of
from agent.flows.state import CaseState, Update, finish
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.sales import Figures, Grouping, Sales, Selection
from agent.wording import Reply, Text, sentences


class Analysis(CaseState, total=False):
    question: str
    asked: Query
    period: list[date]
    compared_with: list[date]  # empty for no comparison
    cautions: list[Text]
    # Keys of stored results.
    results: str
    sections: str
    charts: str
    # What the steps of this run have stored, to spare reading it back. After a crash it is gone.
    at_hand: Annotated[dict[str, Any], UntrackedValue(dict)]


def sales(runtime: Runtime[Ports]) -> Sales:
    assert runtime.context.sales, "only staff's conversations have this port"
    return runtime.context.sales


def store(state: Analysis, runtime: Runtime[Ports], name: str, value: Any) -> Update:
    key = f"{state['case']}:{name}"
    runtime.context.shelf.put(key, value)
    return {name: key, "at_hand": {**state.get("at_hand", {}), key: value}}


def fetch(state: Analysis, runtime: Runtime[Ports], key: str) -> Any:
    at_hand = state.get("at_hand", {})
    return at_hand[key] if key in at_hand else runtime.context.shelf.get(key)


def understand(state: Analysis, runtime: Runtime[Ports]) -> Update:
    earlier, today = state.get("earlier", {}), runtime.context.now().date()
    if not (days := sales(runtime).span()):
        return finish("declined", replies.NO_ORDERS())
    span, last_asked = Period(*days), completed(earlier["asked"]) if "asked" in earlier else None
    try:
        asked = read(runtime.context, state["question"], last_asked, today, span, sales(runtime))
    except CannotAnswer as refusal:
        return {"handover": earlier, **finish("declined", refusal.why)}
    period, other = periods_of(asked, today, span)
    return {
        "asked": asked,
        "handover": {"asked": asked},
        "period": list(period),
        "compared_with": list(other or ()),
        "cautions": list(scope.cautions(asked, period, other, span)),
    }


def read(ports: Ports, question: str, *known: Any) -> Query:
    """The rules are exact and free, so a model is asked only for what they cannot read."""
    try:
        return query_of(question, *known)
    except CannotAnswer:
        if ports.model and len(question) <= MAX_LENGTH and (asked := filled(ports.model, question, *known)):
            return asked
        raise


def periods_of(asked: Query, today: date, span: Period) -> tuple[Period, Period | None]:
    """The one to count, and the one to compare it with."""
    period, other = periods.compared(Period(*asked["period"]), today, year_on_year=asked["against"] == "year")
    if not isinstance(asked["against"], str):
        return period, Period(*asked["against"])
    if asked["against"] == "year":
        return period, other
    if asked["top"] and asked["by"] in TIMES and period.first <= span.last and span.first <= period.last:
        # Or the worst month would be one before the shop's first order.
        return Period(max(period.first, span.first), min(period.last, span.last)), None
    # A period with days left out has no equal before it.
    return period, None if asked["skipped"] else other


def query(state: Analysis, runtime: Runtime[Ports]) -> Update:
    asked, now, before = completed(state["asked"]), state["period"], state["compared_with"]
    names, of_orders = ProductNames(sales(runtime).products), asked["measure"] in ("orders", "average_order")
    chosen = scope.selection(asked, asked["only"], names)

    def figures(days: list[date], by: Grouping | None, selection: Selection = chosen) -> list[Figures]:
        return (
            sales(runtime).figures(days[0], days[1], by, selection, orders=of_orders or not by)
            if days
            else []
        )

    def groups(days: list[date]) -> list[Figures]:
        if asked["by"] != "name":
            return figures(days, analysis.groups_of(asked))
        return [
            row | {"key": goods["words"], "label": goods["words"]}
            for goods in asked["only"]
            for row in figures(days, None, scope.selection(asked, [goods], names))
        ]

    total = [row for row in figures(now, None) if asked["currency"] in ("", row["currency"])]
    if not total:
        known = [replies.SPAN(period=days_of(Period(*span)))] if (span := sales(runtime).span()) else []
        nothing = replies.NO_SALES(period=days_of(Period(*now)))
        return finish("done", sentences(nothing, *scope.filters_of(asked), *known))
    results = {"total": total, "total_before": figures(before, None), "groups": groups(now)}
    results |= {
        "groups_before": groups(before),
        "trend": figures(now, analysis.steps_of(asked, Period(*now))),
    }
    wants_tax = asked["with_tax"] or "tax" in (asked["measure"], *asked["also"])
    untaxed = [replies.NO_TAX()] if wants_tax and not any(row["tax"] for row in total) else []
    return {"cautions": state.get("cautions", []) + untaxed, **store(state, runtime, "results", results)}


def analyse(state: Analysis, runtime: Runtime[Ports]) -> Update:
    sections = analysis.sections(
        completed(state["asked"]), Period(*state["period"]), fetch(state, runtime, state["results"])
    )
    return store(state, runtime, "sections", list(sections))


def chart(state: Analysis, runtime: Runtime[Ports]) -> Update:
    return store(state, runtime, "charts", [each.charts() for each in presenters(state, runtime)])


def report(state: Analysis, runtime: Runtime[Ports]) -> Update:
    asked, parts = completed(state["asked"]), presenters(state, runtime)
    period, other = days_of(Period(*state["period"])), state["compared_with"]
    took = (
        replies.TOOK(period=period, earlier=days_of(Period(*other)))
        if other
        else replies.TOOK_ALONE(period=period)
    )
    stated = [took, *scope.filters_of(asked), *state.get("cautions", [])]
    stated += [replies.APART()] if len(parts) > 1 else []
    document = {
        "title": replies.TITLE(what=subject_of(asked["measure"], asked["by"]), period=period),
        "scope": sentences(*stated),
        "method": replies.METHOD(),
        "sections": [
            {"heading": part.section["currency"], "findings": part.findings(), "totals": part.totals()}
            | {"charts": charts, "table": part.table()}
            for part, charts in zip(parts, fetch(state, runtime, state["charts"]), strict=True)
        ],
        "spreadsheet": spreadsheet(asked, [part.section for part in parts]),
    }
    key = store(state, runtime, "report", document)["report"]
    findings = [finding for part in parts for finding in part.findings()]
    return finish("done", sentences(*stated, *findings), card={"kind": "report", "key": key})


def presenters(state: Analysis, runtime: Runtime[Ports]) -> list[Presenter]:
    sections: list[Section] = fetch(state, runtime, state["sections"])
    asked, period = completed(state["asked"]), Period(*state["period"])
    return [Presenter(asked, period, section, bool(state["compared_with"])) for section in sections]


graph = CaseGraph(Analysis)
graph.add_steps(understand, query, analyse, chart, report)
graph.add_edge(START, "understand")

FLOW = Flow(
    name="sales",
    title=Reply("Sales analysis", zh="销售分析"),
    about="Analyse the shop's sales.",
    request=Reply("Analyse this quarter's sales", zh="分析一下本季度的销售数据"),
    examples=[],
    values=[Value("question", "the operator's question", why=replies.HELP)],
    graph=graph,
    for_staff=True,
    acts=False,
    follow_ups=True,
)
