"""From the name in a setting to a graph: `module:name`, `path/to/file.py:name`, or a langgraph.json."""

import inspect
import json
import sys
import traceback
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack
from functools import cache
from pathlib import Path
from typing import Any

from environ import Env
from langchain_core.runnables import RunnableConfig

from agent.adapter import imports
from agent.adapter.graphs import Graph, UnfitGraph, compiled
from agent.adapter.run import on_the_loop

PROJECT_FILE = "langgraph.json"

_kept_open = AsyncExitStack()  # what a graph's factory holds, such as a session with a tool server


@cache
def load(name: str) -> Graph:
    """Raises UnfitGraph, whose one line names the cause."""
    try:
        return compiled(made(_found(name)))
    except UnfitGraph:
        raise
    except (Exception, SystemExit) as error:
        raise UnfitGraph(_explained(error)) from error


def _found(name: str) -> object:
    where, _, attribute = name.partition(":")
    path = Path(where).expanduser()
    if path.name == PROJECT_FILE or (not attribute and path.is_dir()):
        return _in_project((path / PROJECT_FILE if path.is_dir() else path).resolve(), attribute)
    return _named(name, Path.cwd(), [])


def _named(name: str, base: Path, folders: list[Path]) -> object:
    where, _, attribute = name.partition(":")
    if not attribute:
        raise UnfitGraph(f"it must be module:name, path/to/file.py:name or the path of a {PROJECT_FILE}")
    if where.endswith(".py") or "/" in where:
        if not (file := (base / Path(where).expanduser()).resolve()).is_file():
            raise UnfitGraph(f"there is no file {file}")
        module = imports.from_file(file, folders)
    else:
        module = imports.by_name(where, [*folders, base, base / "src"])
    if not hasattr(module, attribute):
        raise UnfitGraph(f"{module.__file__} has nothing called {attribute}")
    return getattr(module, attribute)


def _in_project(file: Path, wanted: str) -> object:
    if not file.is_file():
        raise UnfitGraph(f"there is no file {file}")
    project = json.loads(file.read_bytes())
    graphs = project.get("graphs") or {}
    if wanted not in graphs and (wanted or len(graphs) != 1):
        raise UnfitGraph(f"add a colon and one of its graphs, which are: {', '.join(graphs) or 'none'}")
    variables = project.get("env") or {}
    if isinstance(variables, dict):
        Env.read_env("/dev/null", **variables)
    elif (file.parent / variables).is_file():
        Env.read_env(file.parent / variables, encoding="utf-8-sig")
    graph = graphs[wanted or next(iter(graphs))]
    local = [(file.parent / each).resolve() for each in project.get("dependencies", []) if each[:1] == "."]
    folders = [folder for each in local for folder in (each / "src", each)]
    return _named(graph["path"] if isinstance(graph, dict) else graph, file.parent, folders)


def made(found: Any) -> object:
    """A function is called once for each process. As on LangGraph's server, it may take a config."""
    if not inspect.isroutine(found):
        return found
    needs = [each for each in inspect.signature(found).parameters.values() if each.default is each.empty]
    graph = found(RunnableConfig(configurable={})) if len(needs) == 1 else found()
    if isinstance(graph, AbstractAsyncContextManager):
        graph = _kept_open.enter_async_context(graph)
    elif isinstance(graph, AbstractContextManager):
        graph = _kept_open.enter_context(graph)
    return on_the_loop(graph).result() if inspect.iscoroutine(graph) else graph


def _explained(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name:
        top = error.name.partition(".")[0]
        if top in imports.OURS:
            return (
                f"{error.name} was looked for in Stillhere's own package `{top}`. If you have one of that "
                "name, import it with an import statement and not importlib, or rename it"
            )
        return f"{error}. If it is a library, install it with `{sys.executable} -m pip install`"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if imports.is_own(frame.filename)]
    where = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{where}: {' '.join(str(error).split())[:300]}"
