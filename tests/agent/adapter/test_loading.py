"""Loading changes how a process imports, so each project is loaded in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("processes")

GRAPH = """
from langgraph.graph import START, MessagesState, StateGraph

def answer(state):
    {late}
    return {{"messages": [("ai", WORDS)]}}

graph = StateGraph(MessagesState).add_node(answer).add_edge(START, "answer").compile()
"""
TRY = """
import os, sys
import agent.assistant, config.home
from agent.adapter.loading import UnfitGraph, load

for name in sys.argv[1:]:
    try:
        print(load(name).invoke({"messages": ["hi"]})["messages"][-1].text)
    except UnfitGraph as error:
        print(error)
assert sys.modules["agent"].assistant and __import__("config.home").home
"""


def loaded(folder, files, *names):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    ours = f"import sys; sys.path[0] = {str(Path(__file__).parents[3])!r}"
    done = subprocess.run(
        [sys.executable, "-c", ours + TRY, *names], cwd=folder, capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
    return done.stdout.splitlines()


def test_a_project_from_langgraphs_template_loads_as_it_is(tmp_path):
    project = {"dependencies": ["."], "graphs": {"agent": "./src/agent/graph.py:graph"}, "env": ".env"}
    files = {
        "langgraph.json": json.dumps(project),
        ".env": "GREETING=hello",
        "config.py": "import os\nGREETING = os.environ['GREETING']",
        "src/agent/__init__.py": "from agent.graph import graph",
        "src/agent/words.py": "import config\nWORDS = config.GREETING",
        "src/agent/graph.py": GRAPH.format(late="import agent.words; WORDS = agent.words.WORDS"),
    }
    names = [".", "langgraph.json:agent", "src/agent/graph.py:graph", "agent.graph:graph"]

    assert loaded(tmp_path, files, *names) == ["hello"] * 4


def test_what_cannot_be_loaded_is_named_in_one_line(tmp_path):
    files = {
        "agent.py": GRAPH.format(late="from helper import WORDS") + "NAME = 'mine'",
        "helper.py": "from agent import NAME as WORDS",
        "json.py": GRAPH.format(late="WORDS = 'named like a library'"),
        "lacking.py": "import not_installed",
        "broken.py": "\n1 / 0",
        "indirect.py": "import importlib\nimportlib.import_module('agent.tools')",
        "other.py": "from typing import TypedDict\nfrom langgraph.graph import StateGraph\nnumber = 1\n"
        "graph = StateGraph(TypedDict('S', {'query': str})).add_node('a', lambda s: s).set_entry_point('a')",
        "two/langgraph.json": json.dumps({"graphs": {"a": "", "b": ""}}),
    }
    expected = {
        "agent.py:graph": "mine",
        "json.py:graph": "named like a library",
        "agent.py": "it must be module:name",
        "nowhere.py:graph": f"there is no file {tmp_path}/nowhere.py",
        "agent.py:nothing": "has nothing called nothing",
        "lacking.py:graph": "No module named 'not_installed'. If it is a library, install it",
        "broken.py:graph": f"ZeroDivisionError at {tmp_path}/broken.py:2",
        "indirect.py:graph": "Stillhere's own package `agent`",
        "other.py:graph": "takes no `messages`, only query",
        "other.py:number": "it is a int",
        "two": "which are: a, b",
    }

    for said, words in zip(loaded(tmp_path, files, *expected), expected.values(), strict=True):
        assert words in said
