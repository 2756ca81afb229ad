"""The customer's orders beside the transcript. The page fetches them apart, since a shop may be slow."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from agent.ports.shop import Order, Unavailable, Units, order_total, returnable
from chat.console.base import require
from chat.console.display import as_money, whole_number, worded
from chat.desk import errands
from chat.desk.states import BadChange
from chat.models import Conversation
from chat.runtime.flows import flows


def panel(request: HttpRequest, key: UUID) -> HttpResponse:
    require(request, "chat.view_conversation")
    conversation = get_object_or_404(Conversation, pk=key, staff=False)
    context: dict[str, Any] = {"is_unproved": errands.is_unproved(conversation)}
    try:
        context["orders"] = list(map(shown, errands.proven_orders(conversation)))
    except Unavailable as error:
        context["problem"] = error
    return render(request, "console/orders.html", context)


def shown(order: Order) -> dict[str, Any]:
    ours = settings.STILLHERE_SHOP == "builtin" and reverse(
        "admin:shop_order_changelist", query={"q": order["id"]}
    )
    return {
        **order,
        "url": order.get("staff_url") or ours,
        "total": as_money(order_total(order), order["currency"]),
        "lines": [{**line, "left": returnable(line)} for line in order["lines"]],
        "refunds": [{**one, "sum": as_money(one["amount"], one["currency"])} for one in order["refunds"]],
        "errands": {name: worded(errand.label()) for name, errand in offered(order).items()},
    }


def offered(order: Order) -> dict[str, Any]:
    every = {f"{flow.name}.{name}": errand for flow in flows() for name, errand in flow.errands.items()}
    has_items = any(returnable(line) for line in order["lines"])
    return {
        name: errand for name, errand in every.items() if has_items and order["status"] in errand.statuses
    }


def request_in(given: QueryDict, conversation: Conversation, reason: str) -> dict[str, Any]:
    """An `agent.errands.Request`, from the panel's form."""
    order = next(
        (one for one in errands.proven_orders(conversation) if one["id"] == given.get("order")), None
    )
    if not (order and (errand := offered(order).get(name := str(given.get("errand"))))):
        raise BadChange(_("That cannot be done with this order any more."))
    wanted = [(line, whole_number(str(given.get(f"line-{line['id']}", "")))) for line in order["lines"]]
    items = [Units(id=line["id"], quantity=units) for line, units in wanted if units]
    if errand.takes_items and (not items or any(units > returnable(line) for line, units in wanted)):
        raise BadChange(_("Choose how many of which items, and no more than are left."))
    flow, __, name = name.partition(".")
    proof = {"order": order["id"], "email": order["email"]}
    return {
        "flow": flow,
        "errand": name,
        "proof": proof,
        "items": items,
        "reason": reason or _("Agreed with the team"),
    }
