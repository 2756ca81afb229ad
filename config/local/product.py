"""The product's own processes. Each is a `stillhere` command, the same one that a container runs."""

import http.client
import sys
from contextlib import closing
from pathlib import Path

from config.home import Home

from .part import Part

ROOT = Path(__file__).resolve().parents[2]
_manage = ROOT / "manage.py"
# Neither puts the working folder on the path, where a stray config.py would be taken for ours.
STILLHERE = [sys.executable, str(_manage)] if _manage.exists() else [sys.executable, "-P", "-m", "config"]


def product_parts(home: Home, host: str, port: int, workers: int, env: dict[str, str]) -> list[Part]:
    def part(role: str, log: str, *arguments: str) -> Part:
        file = None if env["STILLHERE_DEVELOPMENT"] == "on" else home.folder("logs") / f"{log}.log"
        return Part(role, [*STILLHERE, role, *arguments], file, {"env": env})

    return [
        *(part("worker", f"worker-{number + 1}") for number in range(workers)),
        part("web", "web", "--host", host, "--port", str(port)),
        part("scheduler", "scheduler"),
    ]


def local_url(host: str, port: int) -> str:
    if host in ("127.0.0.1", "0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_ready(url: str) -> bool:
    try:
        # Not urllib, which would send this to the user's HTTP proxy.
        with closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=10)) as connection:
            connection.request("GET", "/readyz", headers={"Host": "localhost"})
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
