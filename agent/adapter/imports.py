"""Importing a project whose modules may be named like ours. LangGraph's templates call theirs `agent`.

Such a module is loaded as `own.agent`. The project's files get an `__import__` that leads there, so they
see their own module wherever they import it, and no other code notices.
"""

import builtins
import sys
from collections.abc import Sequence
from importlib import import_module, machinery
from pathlib import Path
from types import ModuleType
from typing import Any

OURS = ("agent", "chat", "config", "shop")
OWN = "own"
OUR_ROOT = Path(__file__).resolve().parents[2]

_folders: list[str] = []  # where the project's top-level modules are


def from_file(file: Path, folders: Sequence[Path]) -> ModuleType:
    root = file.parent
    while (root / "__init__.py").exists():
        root = root.parent
    parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
    _add([root, *folders, *(root.parents[:1] if root.name == "src" else [])])
    is_taken = parts[0] in sys.modules and not is_own(getattr(sys.modules[parts[0]], "__file__", None))
    return import_module(".".join([OWN, *parts] if is_taken or _clashes(parts[0]) else parts))


def by_name(name: str, folders: Sequence[Path]) -> ModuleType:
    top = name.partition(".")[0]
    installed = [Path(entry).resolve() for entry in sys.path if top in OURS]
    _add([folder for folder in [*folders, *installed] if _holds(folder, top)][:1])
    return import_module(f"{OWN}.{name}" if _clashes(top) else name)


def is_own(file: str | None) -> bool:
    """A project's folder may hold a virtual environment, or Stillhere itself."""
    path = Path(file or "/")
    others = [Path(sys.prefix), Path(sys.base_prefix, "lib"), *(OUR_ROOT / name for name in OURS)]
    holders = [Path(folder) for folder in _folders if path.is_relative_to(folder)]
    # The nearest decides: a project may be installed in that environment too.
    around = [other for other in others if path.is_relative_to(other)]
    nearest = max([*around, *holders], key=lambda folder: len(folder.parts), default=None)
    return nearest in holders and nearest not in around


def _add(folders: Sequence[Path]) -> None:
    if OWN not in sys.modules:
        sys.modules[OWN] = ModuleType(OWN)
        sys.modules[OWN].__path__ = _folders
        sys.path_hooks.insert(0, _finder_for)
    for folder in dict.fromkeys(str(folder) for folder in folders if folder.is_dir()):
        _folders.append(folder)
        sys.path_importer_cache.pop(folder, None)
        if folder not in sys.path:
            sys.path.append(folder)  # last, so that nothing in it hides a library or a package of ours


def _holds(folder: Path, name: str) -> bool:
    is_ours = name in OURS and folder == OUR_ROOT
    return not is_ours and ((folder / f"{name}.py").is_file() or any((folder / name).glob("*.py")))


def _clashes(top: str) -> bool:
    return top in OURS and any(_holds(Path(folder), top) for folder in _folders)


def _finder_for(folder: str) -> machinery.FileFinder:
    if not is_own(folder) or Path(folder) == OUR_ROOT:
        raise ImportError  # which passes it to the next hook
    binaries = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
    return machinery.FileFinder(folder, binaries, (_Loader, machinery.SOURCE_SUFFIXES))


class _Loader(machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
        super().exec_module(module)


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    top = name.partition(".")[0]
    if level or not _clashes(top):
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(f"{OWN}.{name}", globals, locals, fromlist)
    return module if fromlist else sys.modules[f"{OWN}.{top}"]
