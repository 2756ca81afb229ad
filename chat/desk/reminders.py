"""What happens while an approval, or a customer, waits for the team."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from agent.wording import Reply, Text, localise, money
from chat.desk import letters, roles, takeover, timers
from chat.desk.models import Timer
from chat.models import Approval, Conversation
from chat.realtime import presence
from chat.runtime import approvals

REMINDER = Reply(
    "Approval {number} is waiting: {what} {amount}", zh="审批 {number} 仍在等待：{what} {amount}"
)
ESCALATION = Reply(
    "Approval {number} has waited too long: {what} {amount}", zh="审批 {number} 等待过久：{what} {amount}"
)
WANTED = Reply("A customer is waiting for a person", zh="有客户在等待人工客服")
GATHER = timedelta(minutes=5)  # all who ask for a person in this time make one letter


def start_timers(approval: Approval, **kwargs: Any) -> None:
    for kind, hours in {
        Timer.Kind.REMIND: settings.STILLHERE_REMIND_HOURS,
        Timer.Kind.ESCALATE: settings.STILLHERE_ESCALATE_HOURS,
        Timer.Kind.EXPIRE: settings.STILLHERE_EXPIRE_HOURS,
    }.items():
        if hours:
            timers.start(kind, timedelta(hours=hours), conversation=approval.conversation, approval=approval)


def stop_timers(approval: Approval, **kwargs: Any) -> None:
    approval.timers.exclude(kind=Timer.Kind.EMBED).delete()


def remind(timer: Timer) -> None:
    """Whoever has the conversation, if it is theirs to approve. Otherwise all who could."""
    approval = cast(Approval, timer.approval)
    able = [
        operator
        for operator in roles.holders_of("chat.decide_approval").exclude(email="")
        if roles.is_within(roles.limit_of(operator), approval.amount, approval.data.get("currency", ""))
    ]
    assigned = [operator for operator in able if operator.pk == timer.conversation.operator_id]
    _write_of_approval(timer, assigned or able, REMINDER)


def escalate(timer: Timer) -> None:
    _write_of_approval(timer, roles.holders_of("team.take_escalation"), ESCALATION)


def expire(timer: Timer) -> None:
    approvals.expire(cast(Approval, timer.approval))


def leave_word(conversation: Conversation, **kwargs: Any) -> None:
    if letters.can_be_sent() and not Timer.objects.filter(done=False, kind=Timer.Kind.CALL_TEAM).exists():
        timers.start(Timer.Kind.CALL_TEAM, GATHER, conversation=conversation)


def call_team(timer: Timer) -> None:
    if takeover.waiting().exists() and not presence.online():
        inbox = reverse("admin:chat_conversation_changelist", query={"show": "waiting"})
        _write(timer, roles.holders_of("chat.reply_conversation"), WANTED(), inbox)


def _write_of_approval(timer: Timer, operators: Iterable[User], subject: Reply) -> None:
    approval = cast(Approval, timer.approval)
    amount = "" if approval.amount is None else money(approval.amount, approval.data["currency"])
    text = subject(number=approval, what=approval.data["title"], amount=amount)
    _write(timer, operators, text, reverse("admin:chat_approval_change", args=[approval.pk]))


def _write(timer: Timer, operators: Iterable[User], text: Text, path: str) -> None:
    """Nothing that the customer wrote leaves in a letter to the team."""
    subject = localise(text, "zh" if settings.STILLHERE_TEAM_LANGUAGE == "zh" else "en")
    to = [operator.email for operator in operators if operator.email]
    body = f"{subject}\n\n{settings.STILLHERE_PUBLIC_URL}{path}\n"
    letters.send(timer, to, f"[{settings.STILLHERE_SHOP_NAME}] {subject}", body)
