"""Version 2 also asks for proof of the address that the customer gave."""

from langgraph.graph import START

from agent.flows.credit import materials
from agent.flows.credit.application import application
from agent.flows.credit.state import Application, Document
from agent.flows.graph import CaseGraph
from agent.flows.state import Update
from agent.wording import Reply

PROOF_OF_ADDRESS = Reply("proof that you live at {address}", zh="居住证明（{address}）")


def list_proof_of_address(state: Application) -> Update:
    proof = Document(name=PROOF_OF_ADDRESS(address=state["address"]), files=[])
    earlier = state["documents"].get("address")
    # A proof of one address says nothing of a corrected one.
    kept = earlier if earlier and earlier["name"] == proof["name"] else proof
    return {"documents": {**state["documents"], "address": kept}}


def from_version_1(state: Application) -> Update | None:
    """Answers and documents carry over as they are. One that an operator already has is left to finish."""
    is_with_an_operator = "score" in state and state.get("confirm") and not materials_are_due(state)
    return None if is_with_an_operator else {}


def materials_are_due(state: Application) -> bool:
    return "documents" in state and bool(materials.missing(state))


graph = CaseGraph(Application)
graph.add_sequence([materials.list_documents, list_proof_of_address])
graph.add_sequence([materials.ask_document, materials.keep_document])
graph.add_sequence([materials.review, materials.follow_review])
graph.add_edge(START, "list_documents")
graph.add_conditional_edges("list_proof_of_address", materials.ask_or_review)
graph.add_conditional_edges("keep_document", materials.ask_or_review)
graph.add_conditional_edges("follow_review", materials.ask_again_or_end)

FLOW = application(graph, version=2, migrations={1: from_version_1})
