"""Keep this until `stillhere versions` shows no case on it."""

from langgraph.graph import START

from agent.flows.credit import materials
from agent.flows.credit.application import application
from agent.flows.credit.state import Application
from agent.flows.graph import CaseGraph

graph = CaseGraph(Application)
graph.add_node(materials.list_documents)
graph.add_sequence([materials.ask_document, materials.keep_document])
graph.add_sequence([materials.review, materials.follow_review])
graph.add_edge(START, "list_documents")
graph.add_conditional_edges("list_documents", materials.ask_or_review)
graph.add_conditional_edges("keep_document", materials.ask_or_review)
graph.add_conditional_edges("follow_review", materials.ask_again_or_end)

FLOW = application(graph, version=1)
