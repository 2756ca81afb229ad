"""A graph laid out in one column, with the edges that skip or go back in lanes beside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from langgraph.graph import END, START

from agent.flows.graph import CLOSE
from agent.history.forks import Graph

WIDTH, HEIGHT, PITCH, LANE, MARGIN = 150, 24, 38, 9, 4

Edge = tuple[str, str]


@dataclass(frozen=True)
class Diagram:
    name: str  # of a subgraph
    width: int
    height: int
    left: int
    nodes: list[dict[str, Any]]
    edges: list[dict[str, Any]]


def drawings(graph: Graph, steps: Sequence[dict[str, Any]], *, ended: bool) -> Iterator[Diagram]:
    """The graph, then each of its subgraphs, with the path that these steps took."""
    yield _draw("", graph, steps, ended)
    for name, subgraph in graph.get_subgraphs(recurse=True):
        name = name.replace("|", "/")
        yield _draw(name, subgraph, steps, any(step["node"] == name for step in steps))  # type: ignore[arg-type]


def _draw(name: str, graph: Graph, steps: Sequence[dict[str, Any]], ended: bool) -> Diagram:
    prefix = f"{name}/" if name else ""
    inside = [step for step in steps if step["node"].startswith(prefix)]
    visits = [(step["node"].removeprefix(prefix).partition("/")[0], step["kind"]) for step in inside]
    # A fresh input or a rewind jumps, which is no edge.
    taken = {
        (a, b) for (a, kind), (b, next_kind) in pairwise(visits) if kind == "ran" and next_kind != "restored"
    }
    states = {node: "ran" for node, _ in visits}
    if visits and ended and visits[-1][0] != CLOSE:
        taken.add((visits[-1][0], END))
        states[END] = "ran"
    elif visits and not ended:
        states[visits[-1][0]] = "failed" if visits[-1][1] == "failed" else "paused"

    order, edges = _shape(graph)
    rows = {node: n for n, node in enumerate(order)}
    # Nearly every step can end a case. Such an edge is a stub, unless it was taken.
    drawn = [(a, b) for a, b in edges if b != END or (a, b) in taken or rows[a] + 1 == rows[b]]
    forward = _lanes([(a, b) for a, b in drawn if rows[b] > rows[a] + 1], rows)
    back = _lanes([(a, b) for a, b in drawn if rows[b] <= rows[a]], rows)
    left = MARGIN + LANE * (max(back.values(), default=0) + 1)

    def path(edge: Edge) -> str:
        start, end = (rows[node] * PITCH + MARGIN for node in edge)
        if edge not in forward and edge not in back:
            return f"M{left + WIDTH // 2} {start + HEIGHT}V{end - 1}"
        side, way = (left + WIDTH, 1) if edge in forward else (left, -1)
        lane = side + way * LANE * ((forward | back)[edge] + 1)
        return f"M{side} {start + HEIGHT - 7}H{lane}V{end + 7}H{side + way}"

    return Diagram(
        name=name,
        width=left + WIDTH + LANE * (max(forward.values(), default=0) + 1) + MARGIN,
        height=(len(order) - 1) * PITCH + HEIGHT + 2 * MARGIN,
        left=left,
        nodes=[
            {
                "name": prefix + node,
                "label": node,
                "y": rows[node] * PITCH + MARGIN,
                "state": states.get(node, ""),
                "can_end": (node, END) in edges and (node, END) not in drawn,
            }
            for node in order
        ],
        edges=sorted(({"path": path(e), "taken": e in taken} for e in drawn), key=lambda edge: edge["taken"]),
    )


@cache
def _shape(graph: Graph) -> tuple[list[str], list[Edge]]:
    """Each node comes after those that lead to it, loops aside."""
    edges = [(edge.source, edge.target) for edge in graph.get_graph().edges if edge.source != CLOSE]
    declared = [*graph.nodes, END]
    order: list[str] = [END]
    seen = {END}

    def visit(node: str) -> None:
        seen.add(node)
        for following in sorted((b for a, b in edges if a == node), key=declared.index, reverse=True):
            if following not in seen:
                visit(following)
        order.insert(0, node)

    visit(START)
    return order, [(a, b) for a, b in edges if a in seen]


def _lanes(edges: Iterable[Edge], rows: dict[str, int]) -> dict[Edge, int]:
    """Short edges lie innermost, and two that overlap never share a lane."""
    spans = {edge: sorted(rows[node] for node in edge) for edge in edges}
    lanes: dict[Edge, int] = {}
    for edge, (top, bottom) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        used = {lane for other, lane in lanes.items() if spans[other][0] <= bottom and top <= spans[other][1]}
        lanes[edge] = min(set(range(1, len(used) + 2)) - used)
    return lanes
