"""The operators' console: its look and its navigation."""

from typing import Any

from django.conf import settings
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from .product import STILLHERE_SHOP

SHOP_APPS = ("shop", "credit", "knowledge", "imports", "stores", "analyst")  # whose pages go when it is off


def _page(title: Any, icon: str, model: str, count: str = "", *, store: bool | None = None) -> dict[str, Any]:
    """With `store`, it is listed only while one is connected, or only while none is."""

    def may_view(request: Any) -> bool:
        from django.apps import apps
        from django.contrib import admin

        if store not in (None, settings.STILLHERE_HAS_STORE):
            return False
        return admin.site.get_model_admin(apps.get_model(model)).has_view_permission(request)

    if STILLHERE_SHOP == "off" and model.partition(".")[0] in SHOP_APPS:
        return {}
    link = reverse_lazy(f"admin:{model.replace('.', '_')}_changelist")
    badge = {"badge": f"chat.console.counts.{count}"} if count else {}
    return {"title": title, "icon": icon, "link": link, "permission": may_view, **badge}


def _group(title: Any, *pages: dict[str, Any]) -> dict[str, Any]:
    return {"title": title, "items": list(filter(None, pages))}


UNFOLD: dict[str, Any] = {
    "SITE_TITLE": lambda request: settings.STILLHERE_SHOP_NAME,
    "SITE_HEADER": lambda request: settings.STILLHERE_SHOP_NAME,
    "DASHBOARD_CALLBACK": "config.setup.home.what_needs_doing",
    "SITE_SYMBOL": "support_agent",
    "SHOW_HISTORY": False,
    "LOGIN": {"form": "chat.desk.login.ThrottledLogin"},
    "STYLES": ["/static/console/console.css"],
    "SIDEBAR": {
        "navigation": [
            _group(
                _("Support"),
                _page(_("Approvals"), "approval", "chat.approval", "pending_approvals"),
                _page(_("Conversations"), "forum", "chat.conversation", "waiting_customers"),
                _page(_("Cases"), "assignment", "chat.case", "failed_cases"),
                _page(_("Saved replies"), "quickreply", "team.savedreply"),
            ),
            _group(
                _("To do"),
                _page(_("Tasks in the store"), "storefront", "stores.task", store=True),
                _page(_("Refunds to pay"), "payments", "shop.refund", store=False),
                _page(_("Sums to collect"), "request_quote", "shop.charge", store=False),
                _page(_("Items to send"), "swap_horiz", "shop.exchange", store=False),
            ),
            _group(
                _("Reports"),
                _page(_("Dashboard"), "monitoring", "reports.dashboard"),
                _page(_("Not understood"), "help", "reports.example"),
                _page(_("Wording"), "edit_note", "reports.wording"),
                _page(_("Guidance"), "record_voice_over", "aids.guidance"),
                _page(_("Sales analyst"), "query_stats", "analyst.result"),
            ),
            _group(
                _("Shop"),
                _page(_("Orders"), "receipt_long", "shop.order", store=False),
                _page(_("Credit lines"), "credit_card", "credit.creditline"),
                _page(_("Products"), "inventory_2", "shop.product"),
                _page(_("Product attributes"), "visibility", "shop.attribute"),
                _page(_("Articles"), "article", "knowledge.article"),
                _page(_("Imports"), "upload_file", "imports.upload"),
                _page(_("Rules"), "tune", "tuning.tuning"),
            ),
            _group(
                _("System"),
                _page(_("Set-up"), "checklist", "setup.setting"),
                _page(_("Ledger"), "menu_book", "chat.effect"),
                _page(_("Turns"), "timeline", "chat.input"),
                _page(_("Rewinds and retries"), "history", "trace.intervention"),
                _page(_("Webhooks"), "webhook", "webhooks.delivery"),
                _page(_("Storage"), "database", "storage.run"),
                _page(_("Operators"), "person", "auth.user"),
                _page(_("Roles"), "group", "auth.group"),
                _page(_("API tokens"), "key", "chat.apitoken"),
            ),
        ]
    },
}
UNFOLD["SIDEBAR"]["navigation"] = [group for group in UNFOLD["SIDEBAR"]["navigation"] if group["items"]]
