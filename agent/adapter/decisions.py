"""An operator's decision, checked against what the interrupt allows and put in the shape that it expects."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from agent.inputs import Verdict
from agent.wording import Reply, Text

if TYPE_CHECKING:
    from agent.adapter.reviews import Call, Review

STOP = object()  # the graph has no way to hear a no, so its run ends where it stands
INBOX_TYPES = {"approve": "accept", "edit": "edit", "reject": "ignore", "respond": "response"}

NO_CALL = Reply(
    "This request has no tool call. Approve or reject it.", zh="该请求不含工具调用，只能批准或拒绝。"
)
NO_VALUE = Reply("This request takes no value.", zh="该请求不接受返回值。")
MISCOUNTED = Reply(
    "This request has {count} tool calls, and needs a decision for each, in order.",
    zh="该请求有 {count} 个工具调用，需要按顺序逐个决定。",
)
NOT_ALLOWED = Reply("{name} allows only: {allowed}.", zh="{name} 只允许：{allowed}。")
ARGS_GO_WITH_EDIT = Reply(
    "An edit of {name} needs its arguments, and no other decision takes any.",
    zh="修改 {name} 时必须提供参数，其他决定不能带参数。",
)
NEEDS_MESSAGE = Reply(
    "To respond in place of {name}, write a message.", zh="要代替 {name} 作答，请填写内容。"
)
DOES_NOT_FIT = Reply("That does not fit {where}: {why}", zh="不符合 {where} 的要求：{why}")


class BadDecision(Exception):
    def __init__(self, text: Text) -> None:
        super().__init__(text["en"])
        self.text = text


def verdicts_of(review: "Review", decision: Mapping[str, Any]) -> list[Verdict]:
    """One for each call. A bare yes or no is for all of them, and its note is why they are refused."""
    bare = Verdict(decision="approve" if decision["approved"] else "reject")
    verdicts = decision.get("verdicts") or [bare] * len(review["calls"])
    note = {"message": decision["note"]} if decision.get("note") else {}
    return [{**note, **each} if each["decision"] in ("reject", "respond") else each for each in verdicts]  # type: ignore[typeddict-item]


def answer_to(review: "Review", decision: Mapping[str, Any]) -> Any:
    """What the graph resumes with, or STOP. `decision` is as in `agent.inputs.OperatorDecision`."""
    shape, calls, verdicts = review["shape"], review["calls"], verdicts_of(review, decision)
    if "value" in decision and shape != "value":
        raise BadDecision(NO_VALUE())
    if len(verdicts) != len(calls):
        raise BadDecision(MISCOUNTED(count=len(calls)) if calls else NO_CALL())
    if shape == "breakpoint":
        return True if decision["approved"] else STOP
    pairs = list(zip(calls, verdicts, strict=True))
    for call, verdict in pairs:
        _check(call, verdict)
    answer: Any = decision.get("value", decision["approved"])
    if shape == "inbox":
        answer = [_for_inbox(*pair) for pair in pairs]
    elif calls:
        each = [_for_middleware(*pair) for pair in pairs]
        answer = {"decisions": each} if shape == "batched" else each[0]
    try:
        _fit(answer, review.get("schema"), "value")
    except BadDecision:
        if calls or decision["approved"] or "value" in decision:
            raise
        return STOP
    return answer


def on_expiry(review: "Review") -> Any:
    """As for a rejection. Where none is allowed, the run ends."""
    try:
        return answer_to(review, {"approved": False, "note": "Nobody decided in time."})
    except BadDecision:
        return STOP


def passes_note_on(review: "Review", decision: Mapping[str, Any]) -> bool:
    """Whether the agent is given the operator's note, and so is the one to tell the customer."""
    if not decision.get("note"):
        return False
    heard = ("respond",) if review["shape"] == "inbox" else ("reject", "respond")
    verdicts = verdicts_of(review, decision)
    return any(each["decision"] in heard and each.get("message") == decision["note"] for each in verdicts)


def _check(call: "Call", verdict: Verdict) -> None:
    name, verb = call["name"], verdict["decision"]
    if verb not in call["allowed"]:
        raise BadDecision(NOT_ALLOWED(name=name, allowed=", ".join(call["allowed"])))
    if (verb == "edit") != ("args" in verdict):
        raise BadDecision(ARGS_GO_WITH_EDIT(name=name))
    if verb == "respond" and not verdict.get("message"):
        raise BadDecision(NEEDS_MESSAGE(name=name))
    if verb == "edit":
        _fit(verdict["args"], call.get("schema"), name)


def _fit(value: Any, schema: dict[str, Any] | None, name: str) -> None:
    if not schema:
        return
    # Here, since they take a tenth of a second to load.
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from referencing import Registry

    # With a registry of its own it fetches no schema that another one names.
    if error := best_match(Draft202012Validator(schema, registry=Registry()).iter_errors(value)):
        where = ".".join(map(str, [name, *error.absolute_path]))
        raise BadDecision(DOES_NOT_FIT(where=where, why=error.message[:300]))


def _for_middleware(call: "Call", verdict: Verdict) -> dict[str, Any]:
    answer: dict[str, Any] = {"type": verdict["decision"]}
    if "args" in verdict:
        answer["edited_action"] = {"name": call["name"], "args": verdict["args"]}
    elif verdict.get("message") and verdict["decision"] != "approve":
        answer["message"] = verdict["message"]
    return answer


def _for_inbox(call: "Call", verdict: Verdict) -> dict[str, Any]:
    action = {"action": call["name"], "args": verdict.get("args", call["args"])}
    args = {"approve": action, "edit": action, "reject": None, "respond": verdict.get("message")}
    return {"type": INBOX_TYPES[verdict["decision"]], "args": args[verdict["decision"]]}
