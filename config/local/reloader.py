"""`up --reload`: starts the product's processes again when its code, a flow or the agent changes."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from config.errors import CannotRun

from .preparation import PACKAGES
from .product import ROOT
from .supervisor import Supervisor

CODE = (".py", ".html", "examples.txt", "langgraph.json")


def run_and_reload(supervisor: Supervisor, start: Callable[[], bool], own_code: Iterable[str]) -> None:
    """The servers stay up. `start` returns False, having said why, when the code is broken."""
    shipped = [ROOT / name for name in (*PACKAGES, "templates") if (ROOT / name).is_dir()]
    folders = {*shipped, *(folder_of(name) for name in own_code if name)}
    changes = watch(
        *folders, watch_filter=is_code, rust_timeout=1, yield_on_timeout=True, ignore_permission_denied=True
    )
    next(changes)  # it watches from here on, so an edit during a start is not missed
    while True:
        with supervisor.for_a_while():
            try:
                is_up = start()
            except CannotRun as error:
                print(error)
                is_up = False
            if not is_up:
                print("Waiting for a change to the code.", flush=True)
            while not (changed := next(changes)):
                supervisor.tend()
            print(f"\n{min(path for _, path in changed)} has changed. Starting again.", flush=True)


def is_code(change: Change, path: str) -> bool:
    return path.endswith(CODE) and DefaultFilter()(change, path)


def folder_of(name: str) -> Path:
    """Of a module or a file, as a setting names it. Nothing is imported, since it may be broken."""
    file = Path(name.partition(":")[0]).expanduser()
    if file.exists():
        return file.resolve() if file.is_dir() else file.resolve().parent
    top = str(file).partition(".")[0]
    spec = find_spec(top) if top.isidentifier() else None
    places = spec and (spec.submodule_search_locations or [str(Path(spec.origin or "").parent)])
    return Path(places[0]) if places else Path.cwd()
