"""A local server that speaks OpenAI's chat completions, and says what a test tells it to.

    with ModelServer() as server:
        server.will(calls(start_refund={"order": "1042"}), Reply(status=429), Reply("Within 30 days. [1]"))
        server.otherwise = lambda request: Reply("Hello") if request.streams else calls(human={})

The check of an answer's meaning is outside the script: `server.verdict` answers it, in favour by default.
Other processes reach it through `server.environment`.
"""

import json
import re
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from agent.answers import entailment
from agent.understanding.provider import connect

INPUT_TOKENS, OUTPUT_TOKENS = 100, 10  # of every reply
USAGE = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS, "total_tokens": 110}


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple = ()  # of (name, arguments). Arguments that are a string are sent as they are
    status: int = 200
    refusal: str | None = None
    finish: str | None = None  # "length", "content_filter"; by default what fits
    garbage: bytes | None = None  # sent in place of the body
    delay: float = 0  # seconds before the first byte
    pace: float = 0  # seconds between the words of a stream
    stalls: bool = False  # sends keep-alives until the client hangs up
    cut_after: int | None = None  # words, after which the stream just ends
    pause: tuple[int, threading.Event] | None = None  # after so many words, until the event is set
    repeats: bool = False  # the usage in every chunk, and the last chunk
    counts: bool = True  # reports its usage


def calls(**arguments_by_tool):
    return Reply(calls=tuple(arguments_by_tool.items()))


def word_for_word(request, **how):
    """Words a turn by keeping each of its fixed sentences."""
    return Reply("\n".join(f"[{n}] {{text}}" for n in request.state["parts"]), **how)


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body.get("messages") or self.body["input"]

    @property
    def instructions(self):
        return self.messages[0]["content"]

    @property
    def text(self):
        """The customer's message, where it is one to be read."""
        return self.state.get("message", self.messages[-1]["content"])

    @property
    def state(self):
        """The JSON that is sent to have a message read, or a turn worded."""
        content = self.messages[-1]["content"]
        return json.loads(content) if str(content).startswith(('{"today"', '{"language"')) else {}

    @property
    def tools(self):
        return {tool["function"]["name"]: tool["function"] for tool in self.body.get("tools", [])}

    @property
    def streams(self):
        """Only answers to open questions are streamed."""
        return bool(self.body.get("stream"))


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, otherwise=lambda request: Reply(status=500)):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {"STILLHERE_MODEL": "scripted", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": ""}
        self.otherwise = otherwise  # answers once the script has run out
        self.verdict = lambda request: Reply("RIGHT")
        self.script = deque()
        self.checks = []
        self.requests = []
        self.hung_up = threading.Event()
        self.closing = threading.Event()

    def will(self, *replies):
        self.script.extend(replies)

    def model(self, timeout=30, **more):
        return connect("scripted", self.url, "", timeout, **more)

    def reply_to(self, request):
        self.requests.append(request)
        try:
            return self.script.popleft()
        except IndexError:
            return self.otherwise(request)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return  # the client was killed while it asked
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(body))
        if request.instructions == entailment.RULES:
            self.server.checks.append(request)
            reply = self.server.verdict(request)
        else:
            reply = self.server.reply_to(request)
        self.in_every_chunk = {"usage": USAGE} if reply.repeats else {}
        self.server.closing.wait(reply.delay)
        try:
            self.answer(request, reply)
        except ConnectionError:
            self.server.hung_up.set()

    def answer(self, request, reply):
        streams = request.streams and reply.status == 200
        self.send_response(reply.status)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        while reply.stalls and not self.server.closing.wait(0.02):
            self.wfile.write(b": keep-alive\n\n" if streams else b"\n")
        if reply.garbage is not None:
            self.wfile.write(reply.garbage)
        elif reply.status != 200:  # real servers quote the request in their errors too
            self.wfile.write(json.dumps({"error": {"message": f"Cannot answer {request.text}"}}).encode())
        elif streams:
            self.stream(request, reply)
        else:
            message = {"role": "assistant", "content": reply.text or None, "refusal": reply.refusal}
            message |= {"tool_calls": tool_calls(reply)} if reply.calls else {}
            choice = {"index": 0, "message": message, "finish_reason": finish_reason(reply)}
            self.wfile.write(
                envelope("chat.completion", choices=[choice], usage=USAGE if reply.counts else None)
            )

    def stream(self, request, reply):
        self.delta(role="assistant", content="", refusal=reply.refusal)
        for sent, word in enumerate(re.findall(r"\s*[!-~]+|\s*\S", reply.text)):
            if sent == reply.cut_after:
                return
            if reply.pause and sent == reply.pause[0]:
                reply.pause[1].wait(60)
            self.server.closing.wait(reply.pace)
            self.delta(content=word)
        for index, call in enumerate(tool_calls(reply)):
            name, arguments = call["function"]["name"], call["function"]["arguments"]
            self.delta(tool_calls=[call | {"index": index, "function": {"name": name, "arguments": ""}}])
            self.delta(tool_calls=[{"index": index, "function": {"arguments": arguments}}])
        for _ in range(1 + reply.repeats):
            self.delta(finish_reason(reply))
        if request.body.get("stream_options", {}).get("include_usage"):
            self.event(envelope("chat.completion.chunk", choices=[], usage=USAGE))
        self.event(b"[DONE]")

    def delta(self, finish=None, **delta):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        self.event(envelope("chat.completion.chunk", choices=[choice], **self.in_every_chunk))

    def event(self, data):
        self.wfile.write(b"data: " + data + b"\n\n")


def envelope(kind, **fields):
    return json.dumps({"id": "reply", "object": kind, "created": 0, "model": "scripted", **fields}).encode()


def tool_calls(reply):
    return [
        {
            "id": f"call-{n}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for n, (name, given) in enumerate(reply.calls)
    ]


def finish_reason(reply):
    return reply.finish or ("tool_calls" if reply.calls else "stop")
