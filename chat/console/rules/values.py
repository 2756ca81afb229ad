"""What can be tuned, and how it stands."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from django.conf import settings
from pydantic import BaseModel, Field

from agent.ports import Policy
from agent.wording import Reply
from chat.console.rules.models import Tuning
from chat.runtime.flows import flows

POLICY = "policy"


class Returns(BaseModel):
    refund_auto_limit: Annotated[
        Decimal,
        Field(
            ge=0,
            max_digits=12,
            decimal_places=2,
            default_factory=lambda: settings.STILLHERE_REFUND_AUTO_LIMIT,
        ),
        Reply("Refunded without a person: up to this in 30 days", zh="30 天内免人工审批的退款额度"),
    ]
    return_days: Annotated[
        int,
        Field(ge=0, le=100_000, default_factory=lambda: settings.STILLHERE_RETURN_DAYS),
        Reply("Days in which to return an item", zh="退换期限（天）"),
    ]


def sections() -> dict[str, tuple[Reply, type[BaseModel]]]:
    of_flows = {flow.name: (flow.title, flow.rules) for flow in flows() if flow.rules}
    return {POLICY: (Reply("Returns", zh="退换"), Returns), **of_flows}


def tuned(section: str) -> dict[str, Any]:
    return (
        Tuning.objects.filter(section=section).order_by("-pk").values_list("values", flat=True).first() or {}
    )


def tuned_policy(configured: Policy) -> Policy:
    changed = tuned(POLICY)
    return (
        replace(configured, **Returns(**changed).model_dump(include=set(changed))) if changed else configured
    )
