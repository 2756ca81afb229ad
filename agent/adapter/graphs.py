"""What a graph must be like, and what is read from it."""

from dataclasses import is_dataclass
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel

Graph = CompiledStateGraph[Any, Any, Any, Any]


class UnfitGraph(Exception):
    """Its message is one line, which says what to change."""


def compiled(found: object) -> Graph:
    graph = found.compile() if isinstance(found, StateGraph) else found
    if not isinstance(graph, CompiledStateGraph):
        raise UnfitGraph(
            f"it is a {type(found).__name__}, not a StateGraph, a compiled one or a function that returns one"
        )
    if "messages" not in (keys := graph.builder.schemas[graph.builder.input_schema]):
        raise UnfitGraph(
            f"its state takes no `messages`, only {', '.join(keys) or 'nothing'}. "
            "Derive the state from langgraph.graph.MessagesState"
        )
    for name, inner in graph.get_subgraphs(recurse=True):
        if getattr(inner, "interrupt_before_nodes", None) or getattr(inner, "interrupt_after_nodes", None):
            raise UnfitGraph(f"its subgraph {name} is compiled with a breakpoint. Call interrupt() there")
    return graph


def context_for(graph: Graph, given: dict[str, Any]) -> Any:
    """As LangGraph's server makes it: what the schema has a field for, and its defaults for the rest."""
    schema: Any = graph.context_schema
    if is_dataclass(schema):
        return schema(**{key: given[key] for key in given if key in schema.__dataclass_fields__})  # type: ignore[operator]
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        return schema(**{key: given[key] for key in given if key in schema.model_fields})
    return given


def tools_of(graph: Graph) -> dict[str, BaseTool]:
    """Those of its ToolNodes, and of its subgraphs'."""
    graphs = [graph, *(inner for _, inner in graph.get_subgraphs(recurse=True))]
    builders = [each.builder for each in graphs if isinstance(each, CompiledStateGraph)]
    nodes = [node.runnable for builder in builders for node in builder.nodes.values()]
    return {
        name: tool
        for node in nodes
        if isinstance(node, ToolNode)
        for name, tool in node.tools_by_name.items()
    }
