import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imported_by(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def flow_modules():
    return [f"agent.flows.{path.parent.name}" for path in ROOT.glob("agent/flows/*/__init__.py")]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("agent", ["django", "celery", "chat", "shop", "config"]),
        ("chat", ["shop", "config", *flow_modules()]),
        ("shop", ["chat", "config"]),
    ],
)
def test_imports_point_one_way(package, forbidden):
    beginnings = tuple(f"{name}." for name in forbidden)

    assert [(path, name) for path, name in imported_by(package) if f"{name}.".startswith(beginnings)] == []
