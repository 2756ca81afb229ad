from chat.console.trace.diagrams import drawings
from chat.runtime.flows import flows


def test_the_path_taken_is_marked_in_a_graph_and_its_subgraph():
    ran = ["assess_risk", "materials/__start__", "materials/list_documents"]
    steps = [{"node": node, "kind": "ran"} for node in ran]
    steps.append({"node": "materials/ask_document", "kind": "paused"})

    both = list(drawings(flows().pinned("credit", 1).compiled, steps, ended=False))

    assert [{node["label"]: node["state"] for node in each.nodes if node["state"]} for each in both] == [
        {"assess_risk": "ran", "materials": "paused"},
        {"__start__": "ran", "list_documents": "ran", "ask_document": "paused"},
    ]
    assert [sum(edge["taken"] for edge in each.edges) for each in both] == [1, 2]


RETIRED = {"refund_status": {"assume_order"}}  # kept for cases of an earlier release: no edge leads there


def test_every_step_of_every_flow_is_drawn():
    for flow in flows():
        drawn = {node["name"] for node in next(drawings(flow.compiled, [], ended=False)).nodes}

        steps = set(flow.graph.nodes) - {"close", *RETIRED.get(flow.name, ())}
        assert drawn - {"__start__", "__end__"} == steps, flow.name
