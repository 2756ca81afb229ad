"""The three roles, and how much an operator may approve."""

from decimal import Decimal
from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.conf import settings
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from chat.desk.models import Role
from chat.models import Approval
from chat.runtime.approvals import AboveLimit

# To extend a role, add a name here. One that no installed app defines is passed over.
VIEWER = [
    "aids.view_guidance",
    "chat.view_approval",
    "chat.view_case",
    "chat.view_conversation",
    "chat.view_effect",
    "chat.view_input",
    "credit.view_creditline",
    "knowledge.view_article",
    "reports.view_dashboard",
    "reports.view_example",
    "reports.view_wording",
    "shop.view_charge",
    "shop.view_exchange",
    "shop.view_order",
    "shop.view_product",
    "shop.view_refund",
    "stores.view_task",
    "team.view_savedreply",
    "trace.view_trace",
    "tuning.view_tuning",
]
AGENT = [
    *VIEWER,
    "chat.advance_case",
    "chat.decide_approval",
    "chat.reply_conversation",
    "shop.send_exchange",
    "team.add_savedreply",
    "team.change_savedreply",
]
SUPERVISOR = [
    *AGENT,
    "aids.change_guidance",
    "analyst.ask",
    "chat.delete_apitoken",
    "chat.view_apitoken",
    "knowledge.add_article",
    "knowledge.change_article",
    "knowledge.delete_article",
    "reports.add_example",
    "reports.change_wording",
    "reports.delete_example",
    "shop.collect_charge",
    "shop.pay_refund",
    "storage.view_run",
    "stores.do_task",
    "team.delete_savedreply",
    "team.take_escalation",
    "trace.travel",
    "tuning.change_tuning",
    "webhooks.resend_delivery",
    "webhooks.view_delivery",
]
# With the approval limit that each begins with.
ROLES = {
    gettext_noop("viewer"): (VIEWER, Decimal(0)),
    gettext_noop("agent"): (AGENT, Decimal(500)),
    gettext_noop("supervisor"): (SUPERVISOR, None),
}


def make(app_config: AppConfig, apps: Any = installed, **kwargs: Any) -> None:
    """After `migrate`. Each permission is granted once, so one that a shop takes away stays away."""
    with_models = [app for app in installed.get_app_configs() if app.models_module]
    # Permissions are made app by app, and only after the last are they all there.
    if app_config is not with_models[-1] or "team" not in apps.app_configs:
        return
    rows = Permission.objects.values_list("content_type__app_label", "codename", "pk")
    known = {f"{app}.{codename}": pk for app, codename, pk in rows}
    for name, (permissions, limit) in ROLES.items():
        group, _ = Group.objects.get_or_create(name=name)
        role, _ = Role.objects.get_or_create(group=group, defaults={"approval_limit": limit})
        if new := [each for each in permissions if each in known and each not in role.granted]:
            group.permissions.add(*(known[each] for each in new))
            role.granted += new
            role.save(update_fields=["granted"])


def limit_of(operator: User) -> Decimal | None:
    """The highest of their roles'. A superuser has none, nor has someone who is in no role."""
    if operator.is_superuser:
        return None
    limits = list(Role.objects.filter(group__user=operator).values_list("approval_limit", flat=True))
    return None if None in limits else max((limit for limit in limits if limit is not None), default=None)


def is_within(limit: Decimal | None, amount: Decimal | None, currency: str) -> bool:
    """There are no exchange rates here, so another currency is above any limit."""
    if limit is None or amount is None:
        return True
    return currency == settings.STILLHERE_CURRENCY and abs(amount) <= limit


def check_limit(approval: Approval, operator: User, amount: Decimal | None, **kwargs: Any) -> None:
    if not is_within(limit := limit_of(operator), amount, approval.data.get("currency", "")):
        raise AboveLimit(limit)


def holders_of(permission: str) -> QuerySet[User]:
    return User.objects.with_perm(permission).filter(is_staff=True).order_by("username")
