"""Every console page with 100,000 conversations, cases and approvals: python -m bench.console"""

import re
import time
from statistics import median

import httpx

from bench.population import populate
from tests.stack import Stack

ROWS, TIMES = 100_000, 5
# By words: one that all have, two that few have, Chinese, and one that none has.
SEARCHES = ("refund", "kettle leaking", "水壶漏水", "zeppelin")
QUERIES = [
    "show=waiting",
    "show=mine",
    "show=unassigned",
    "status=resolved",
    "q=990002",
    *(f"q={q}" for q in SEARCHES),
]


def signed_in(stack: Stack) -> httpx.Client:
    browser = httpx.Client(base_url=stack.url, follow_redirects=True, timeout=60, trust_env=False)
    browser.get("/admin/login/")
    form = {"username": "admin", "password": stack.admin_password, "next": "/admin/"}
    browser.post("/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    return browser


def main() -> None:
    with Stack(args=["--workers", "1"]) as stack:
        real, browser = populate(stack, ROWS, ROWS), signed_in(stack)
        stack.run("shell", "-c", "from bench.population import index_words; index_words()")
        inbox = f"/admin/chat/conversation/{real}/change/"
        links = re.findall(r'href="(/admin/[^"#?]+/)"', browser.get(inbox).text)
        tabs = [f"/admin/chat/conversation/?{query}" for query in QUERIES]
        pages = {re.sub(r"[0-9a-f-]{36}|\d+", "…", path): path for path in [*links, inbox, *tabs]}
        for name, path in sorted(pages.items()):
            seconds = []
            for _ in range(TIMES):
                began = time.perf_counter()
                browser.get(path).raise_for_status()
                seconds.append(time.perf_counter() - began)
            print(f"{1000 * median(seconds):6.0f} ms  {name}")


if __name__ == "__main__":
    main()
