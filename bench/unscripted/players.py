"""Who plays a round's customers: a model, a person at the terminal, or anyone over HTTP."""

import os
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from openai import OpenAI

from bench.unscripted.round import MAX_MESSAGES, RULES, Round

CUSTOMERS_AT_ONCE = 3


def model(round: Round, base_url: str, name: str) -> None:
    client = OpenAI(base_url=base_url, api_key=os.environ.get("OPENAI_API_KEY", "none"))

    def play_one(_: int) -> None:
        [(id, brief)] = round.take(name, 1).items()
        messages = [{"role": "system", "content": f"{RULES}\nAnswer with one such line, and nothing else."}]
        seen = f"== {id}\n{brief}"
        for _ in range(2 * MAX_MESSAGES):  # some lines may be refused
            messages.append({"role": "user", "content": seen})
            line = (
                client.chat.completions.create(model=name, messages=messages).choices[0].message.content or ""
            )
            messages.append({"role": "assistant", "content": line})
            seen = round.play(f"{id}: {' '.join(line.split()).removeprefix(f'{id}:')}")
            if id not in round.open:
                break

    with ThreadPoolExecutor(CUSTOMERS_AT_ONCE) as pool:
        list(pool.map(play_one, range(round.planned)))


def person(round: Round) -> None:
    print(RULES)
    while task := round.take("a person", 1):
        [(id, brief)] = task.items()
        print(f"== {id}\n{brief}")
        while id in round.open:
            print(round.play(f"{id}: {input(f'{id}: ')}"))


def serve(round: Round, port: int) -> None:
    """Until the last conversation has ended."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            address = urlsplit(self.path)
            query = dict(parse_qsl(address.query))
            if address.path == "/tasks" and "player" in query and query.get("count", "").isdecimal():
                tasks = round.take(query["player"], int(query["count"]))
                self.answer(
                    "".join(f"== {id}\n{brief}\n" for id, brief in tasks.items()) or "No task is left.\n"
                )
            else:
                self.answer(
                    f"{RULES}\nGET /tasks?player=NAME&count=10 gives new tasks. POST your lines to /.\n"
                )

        def do_POST(self) -> None:
            self.answer(round.play(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))

        def answer(self, text: str) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *message: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        server.daemon_threads = False  # so that the last answer is sent before it closes
        Thread(target=server.serve_forever, daemon=True).start()
        print(f"Ready: {round.planned} tasks at http://127.0.0.1:{port}/", flush=True)
        try:
            round.over.wait()
        finally:
            server.shutdown()
