from chat.flows import flows
from chat.trace.drawing import drawings
from tests.agent.history.past import APPLICATION


def test_the_path_taken_is_marked_in_a_graph_and_its_subgraph():
    ran = ["__start__", "ask_name", "materials/__start__", "materials/ask_licence"]
    steps = [{"node": node, "kind": "ran"} for node in ran] + [
        {"node": "materials/ask_statement", "kind": "paused"}
    ]

    outer, inner = drawings(APPLICATION.compiled, steps, ended=False)

    assert [node["state"] for node in outer.nodes] == ["ran", "ran", "paused", "", ""]
    assert [node["state"] for node in inner.nodes] == ["ran", "ran", "paused", ""]
    assert [sum(edge["taken"] for edge in drawing.edges) for drawing in (outer, inner)] == [2, 2]


def test_every_step_of_every_flow_is_drawn():
    for flow in flows():
        drawn = {node["name"] for node in next(drawings(flow.compiled, [], ended=False)).nodes}

        assert drawn - {"__start__", "__end__"} == set(flow.graph.nodes) - {"close"}, flow.name
