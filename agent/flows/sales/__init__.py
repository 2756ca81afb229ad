"""The sales analyst. Each step leaves its work on the shelf, and only the key of it in the checkpoint."""

from datetime import date
from typing import Annotated, Any

from langgraph.channels import UntrackedValue
from langgraph.graph import START
from langgraph.runtime import Runtime

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.sales import analysis, periods, replies
from agent.flows.sales.analysis import Section
from agent.flows.sales.periods import Period
from agent.flows.sales.presenting import Presenter, days_of, spreadsheet, subject_of
from agent.flows.sales.question import CannotAnswer, Query, query_of
from agent.flows.state import CaseState, Update, finish
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.sales import Sales
from agent.wording import Reply, Text, listing, sentences


class Analysis(CaseState, total=False):
    question: str
    asked: Query
    period: list[date]
    compared_with: list[date]
    # Keys on the shelf.
    results: str
    sections: str
    charts: str
    # What the steps of this run have put there, to spare reading it back. After a crash it is gone.
    at_hand: Annotated[dict[str, Any], UntrackedValue(dict)]


def sales(runtime: Runtime[Ports]) -> Sales:
    assert runtime.context.sales, "only staff's conversations have this port"
    return runtime.context.sales


def shelve(state: Analysis, runtime: Runtime[Ports], name: str, value: Any) -> Update:
    key = f"{state['case']}:{name}"
    runtime.context.shelf.put(key, value)
    return {name: key, "at_hand": {**state.get("at_hand", {}), key: value}}


def fetch(state: Analysis, runtime: Runtime[Ports], key: str) -> Any:
    at_hand = state.get("at_hand", {})
    return at_hand[key] if key in at_hand else runtime.context.shelf.get(key)


def understand(state: Analysis, runtime: Runtime[Ports]) -> Update:
    earlier, today = state.get("earlier", {}), runtime.context.now().date()
    if not (span := sales(runtime).span()):
        return finish("declined", replies.NO_ORDERS())
    try:
        asked = query_of(
            state["question"], earlier.get("asked"), today, Period(*span), sales(runtime).categories()
        )
    except CannotAnswer as refusal:
        return {"handover": earlier, **finish("declined", refusal.why)}
    period, other = periods.compared(Period(*asked["period"]), today, year_on_year=asked["against"] == "year")
    if not isinstance(asked["against"], str):
        other = Period(*asked["against"])
    return {
        "asked": asked,
        "handover": {"asked": asked},
        "period": list(period),
        "compared_with": list(other),
    }


def query(state: Analysis, runtime: Runtime[Ports]) -> Update:
    asked, now, before = state["asked"], Period(*state["period"]), Period(*state["compared_with"])
    wanted = {
        "total": (now, None),
        "total_before": (before, None),
        "groups": (now, analysis.groups_of(asked)),
        "groups_before": (before, analysis.groups_of(asked)),
        "trend": (now, analysis.steps_of(asked, now)),
    }
    of_orders = asked["measure"] in ("orders", "average_order")
    results = {
        name: sales(runtime).figures(*days, by, asked["category"], orders=of_orders or not by)
        for name, (days, by) in wanted.items()
    }
    if not any(asked["currency"] in ("", row["currency"]) for row in results["total"]):
        known = [replies.SPAN(period=days_of(Period(*span)))] if (span := sales(runtime).span()) else []
        return finish("done", sentences(replies.NO_SALES(period=days_of(now)), *limits_of(asked), *known))
    return shelve(state, runtime, "results", results)


def analyse(state: Analysis, runtime: Runtime[Ports]) -> Update:
    sections = analysis.sections(
        state["asked"], Period(*state["period"]), fetch(state, runtime, state["results"])
    )
    return shelve(state, runtime, "sections", list(sections))


def chart(state: Analysis, runtime: Runtime[Ports]) -> Update:
    return shelve(state, runtime, "charts", [each.charts() for each in presenters(state, runtime)])


def report(state: Analysis, runtime: Runtime[Ports]) -> Update:
    asked, period, parts = state["asked"], days_of(Period(*state["period"])), presenters(state, runtime)
    scope = [replies.TOOK(period=period, earlier=days_of(Period(*state["compared_with"]))), *limits_of(asked)]
    scope += [replies.APART()] if len(parts) > 1 else []
    document = {
        "title": replies.TITLE(what=subject_of(asked["measure"], asked["by"]), period=period),
        "scope": sentences(*scope),
        "method": replies.METHOD(),
        "sections": [
            {"heading": part.section["currency"], "findings": part.findings(), "totals": part.totals()}
            | {"charts": charts, "table": part.table()}
            for part, charts in zip(parts, fetch(state, runtime, state["charts"]), strict=True)
        ],
        "spreadsheet": spreadsheet(asked, [part.section for part in parts]),
    }
    key = shelve(state, runtime, "report", document)["report"]
    findings = [finding for part in parts for finding in part.findings()]
    return finish("done", sentences(*scope, *findings), card={"kind": "report", "key": key})


def presenters(state: Analysis, runtime: Runtime[Ports]) -> list[Presenter]:
    sections: list[Section] = fetch(state, runtime, state["sections"])
    return [Presenter(state["asked"], Period(*state["period"]), section) for section in sections]


def limits_of(asked: Query) -> list[Text]:
    limits = [limit for limit in (asked["category"], asked["currency"]) if limit]
    return [replies.ONLY(what=listing(limits))] if limits else []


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
