"""Making a turn public. Its events, cases and approvals commit together with the mark on its input.

That mark is a conditional UPDATE, so however often a turn is run, it is published once.
"""

from typing import Any

from django.conf import settings
from django.utils import timezone

from agent.dialogue import replies
from agent.turn import CaseReport, Turn
from agent.wording import Language, localise
from chat.models import Approval, Case, Conversation, Input, digest, sql
from chat.runtime import hooks, inbox, transcript
from chat.runtime.markdown import as_html
from chat.runtime.transcript import Transcript

MAX_ERROR_LENGTH, MAX_TRACEBACK_LENGTH = 1000, 20_000
MARK_DONE = """
    UPDATE chat_input SET state = 'done', done_at = statement_timestamp(),
        missed = %s, input_tokens = %s, output_tokens = %s, model_failure = %s
    WHERE id = %s AND state = 'pending' RETURNING id
"""


@transcript.owners_wording()
def publish(row: Input, turn: Turn) -> bool:
    """Commits all that the turn shows. False if another worker has."""
    spent = [turn.usage.input_tokens, turn.usage.output_tokens, turn.usage.failure[:200]]
    with transcript.writing(row.conversation_id) as written:
        if not sql.run(MARK_DONE, [turn.missed, *spent, row.pk]):
            return False
        written.conversation.language = turn.language
        for report in turn.cases:
            add_case(written, row, report, turn.catalogue or turn.language)
        for message in turn.messages:
            # With a person there the customer is told of outcomes, but asked nothing until the hand-back.
            if not (written.conversation.taken_over and "question" in message):
                add_message(written, message, turn.language, kind_of(message, row))
        hooks.turn_published.send(Conversation, written=written, turn=turn, row=row)
        if turn.wants_person:
            call_person(written)
    return True


@transcript.owners_wording()
def give_up(row: Input, error: str) -> None:
    """Marks it failed and calls a person, so that one bad input does not block those behind it."""
    with transcript.writing(row.conversation_id) as written:
        if not inbox.pending().filter(pk=row.pk).update(state=Input.State.FAILED):
            return
        ref = row.payload.get("case")
        if ref and (case := Case.objects.filter(pk=ref["id"]).exclude(current_step="").first()):
            case.status, case.details["error"] = Case.Status.FAILED, error[:MAX_ERROR_LENGTH]
            case.save()
            hooks.case_finished.send(Case, case=case)
        add_message(written, {"text": replies.INPUT_FAILED()[written.language]}, written.language)
        call_person(written)


def call_person(written: Transcript, why: str = "failure") -> None:
    if written.conversation.staff:
        return
    if not (written.conversation.wants_person_since or written.conversation.taken_over):
        written.conversation.wants_person_since, written.conversation.had_person = timezone.now(), True
        hooks.person_wanted.send(Conversation, conversation=written.conversation, why=why)


def kind_of(message: dict[str, Any], row: Input) -> str:
    """While a customer fills in one page of a form, the form changes and no bubble is added."""
    entered = row.payload.get("values", {})
    on_the_page = [
        message.get("about"),
        *(field["name"] for field in message.get("form", {}).get("fields", [])),
    ]
    return "form" if any(name in entered for name in on_the_page) else "message"


def add_message(
    written: Transcript, message: dict[str, Any], language: Language, kind: str = "message"
) -> None:
    data = {**message, "language": language}
    text = data.pop("text")
    if data.pop("markdown", False):
        data["html"] = as_html(text)
    written.add(type=kind, text=text, data=data, question=data.get("question", {}).get("id", ""))


def add_case(written: Transcript, row: Input, report: CaseReport, language: str) -> None:
    case, failure = report.case, report.failure
    waits_for = case.waits_for or {}
    shown = {
        "id": case.id,
        "flow": case.flow.name,
        "title": report.title,
        "status": report.status,
        "passed_to": report.passed_to,
        "waiting_for": None if case.asking else waits_for.get("kind"),
        "stages": report.stages,
        "waited": row.kind != "message",  # so the customer may have left
    }
    event = written.add(type="case", data=localise(shown, language))
    stored = save_case(written, report, event.seq)
    if waits_for.get("kind") == "approval":
        written.conversation.had_person = True
        request_approval(stored, report)
    if not case.is_open or report.status == "failed":
        hooks.case_finished.send(Case, case=stored)
    if failure and failure.retry_in is not None:
        key = f"retry:{case.id}:after:{row.pk}"
        inbox.accept_for_case(stored, key, "retry", delay=failure.retry_in, failures=failure.failures)


def save_case(written: Transcript, report: CaseReport, seq: int) -> Case:
    case, waits_for = report.case, report.case.waits_for or {}
    signed = case.state["customer"]["signed_email"]
    proof = case.state.get("proof") or ({"email": signed} if signed else {})
    details = {"title": case.flow.title(), **proof, "signal_label": waits_for.get("label")}
    if "judged_by" in case.state:
        details["judged_by"] = case.state["judged_by"]
    if report.failure:
        details["error"] = report.failure.error[:MAX_ERROR_LENGTH]
        if settings.STILLHERE_DEVELOPMENT:
            details["traceback"] = report.failure.traceback[-MAX_TRACEBACK_LENGTH:]
    timers = {name: timezone.now() + delay for name, delay in report.timers.items()}
    changing = {
        "version": case.flow.version,
        "status": report.status,
        "passed_to": report.passed_to or "",
        "asking": case.asking or "",
        "signal": waits_for["name"] if case.status == "waiting" else "",
        "question": case.question or "",
        "remind_at": timers.get("remind"),
        "expire_at": timers.get("expire"),
        "current_step": case.current_step or "",
        "completed_steps": case.state.get("completed_steps", []),
        "state_fields": sorted(case.state),
        "details": details,
        "digests": [digest(value) for value in proof.values()],
    }
    if case.current_step:
        changing["last_wait"] = case.current_step
    stored = Case(
        id=case.id,
        conversation=written.conversation,
        opened_seq=seq,
        flow=case.flow.name,
        **changing,
    )
    updates = ", ".join(f"{name} = EXCLUDED.{name}" for name in [*changing, "updated_at"])
    sql.insert([stored], list(sql.fields(Case)), f"ON CONFLICT (id) DO UPDATE SET {updates}")
    return stored


def request_approval(stored: Case, report: CaseReport) -> None:
    case, asked = report.case, report.case.waits_for or {}
    values = {value.name: case.state.get(value.name) for value in case.flow.values}
    data = {
        **values,
        **asked["terms"],
        "title": case.flow.title(),
        "why": asked["why"],
        "facts": asked["facts"],
        "enclosed": asked.get("enclosed", []),
        **asked.get("shown", {}),
    }
    approval, is_new = Approval.objects.get_or_create(
        question=case.question,
        defaults={
            "conversation": stored.conversation,
            "case": stored,
            "data": data,
            "lowerable": asked["lowerable"],
        },
    )
    if is_new:
        hooks.approval_requested.send(Approval, approval=approval)
