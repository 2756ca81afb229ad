import pytest

from config.local.reloader import folder_of
from tests.client import Customer
from tests.stack import Stack
from tests.waiting import wait_for

FLOW = """
from langgraph.graph import START
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState, finish
from agent.wording import Reply

def greet(state):
    return {}

graph = CaseGraph(CaseState).add_node(greet).add_edge(START, "greet")
title = Reply("Say hello", zh="问好")
FLOW = Flow(name="hello", title=title, about="Greets.", request=title, examples=[], graph=graph)
"""


@pytest.mark.usefixtures("processes")
def test_an_author_sees_each_mistake_and_the_mended_flow_finishes_the_waiting_case(tmp_path):
    file = tmp_path / "hello.py"
    file.write_text(FLOW.format("int('eleven')"))
    env = {"STILLHERE_EXTRA_FLOWS": "hello", "PYTHONPATH": str(tmp_path), "STILLHERE_RATE_LIMITS": "off"}
    with Stack(env, ["--reload", "--workers", "1", "--no-demo"]) as stack:
        database, customer = stack.pids("postgres"), Customer(stack.url)
        customer.sends("Say hello")
        wait_for(lambda: "invalid literal for int()" in stack.output, "the traceback")
        assert f'File "{file}", line 9, in greet' in stack.output

        file.write_text(FLOW.format("finish("))
        wait_for(lambda: "Waiting for a change" in stack.output, "the syntax error", 120)
        assert "SyntaxError" in stack.output

        file.write_text(FLOW.format("finish('done', title())"))
        wait_for(lambda: stack.output.count("is ready") == 2, "the second start", 120)
        wait_for(lambda: customer.case["status"] == "done", "the step's next try", 60)
        assert stack.pids("postgres") == database


def test_code_is_found_by_its_file_or_its_module(tmp_path, monkeypatch):
    (tmp_path / "ours").mkdir()
    for name in ("ours/__init__.py", "ours/graph.py", "alone.py"):
        (tmp_path / name).write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)

    assert folder_of(f"{tmp_path}/ours/graph.py:graph") == folder_of("ours.graph:graph") == tmp_path / "ours"
    assert folder_of("alone") == tmp_path
