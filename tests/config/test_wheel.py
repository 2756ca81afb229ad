from pathlib import Path
from zipfile import ZipFile

import httpx
import psutil

from tests.stack import Stack

ROOT = Path(__file__).parents[2]


def files_in(*folders):
    paths = [path for folder in folders for path in (ROOT / folder).rglob("[!.]*") if path.is_file()]
    return {str(path.relative_to(ROOT)) for path in paths if "__pycache__" not in path.parts}


def test_the_wheel_holds_the_packages_and_their_assets_and_nothing_else(wheel):
    with ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}

    assets = {f"config/assets/{name}" for name in files_in("locale", "static", "templates")}
    assert shipped == files_in("agent", "chat", "config", "shop", "stillhere") | assets


def test_the_installed_wheel_runs_outside_the_checkout_beside_a_stray_config_module(installed):
    stack = Stack(
        {"PYTHONPATH": str(installed)}, ["--workers", "1"], program=[installed / "bin" / "stillhere"]
    )
    (stack.folder / "config.py").write_text("raise SystemExit('not ours')")

    with stack, httpx.Client(base_url=stack.url, trust_env=False, timeout=30) as client:
        assert str(ROOT / "manage.py") not in psutil.Process(stack.pids("web")[0]).cmdline()
        for path in ["/", "/admin/login/", "/api/v1/docs", *files_in("static")]:
            assert client.get(path).status_code == 200, path
