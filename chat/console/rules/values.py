"""What can be tuned, and how it stands."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field

from agent.limits import read_limits
from agent.ports import Policy
from agent.ports.knowledge import Rule
from agent.wording import Reply, money, verbatim
from chat.console.rules.models import Tuning
from chat.runtime.flows import flows

POLICY = "policy"


def _as_limits(text: str) -> str:
    try:
        read_limits(text)
    except ValueError as error:
        wrong = _("“%(entry)s” does not fit. Name each currency once, like EUR=45.50, JPY=7000.")
        raise ValueError(wrong % {"entry": error}) from None
    return text


class Returns(BaseModel):
    refund_auto_limit: Annotated[
        Decimal,
        Field(
            ge=0,
            max_digits=12,
            decimal_places=3,
            default_factory=lambda: settings.STILLHERE_REFUND_AUTO_LIMIT,
        ),
        Reply("Refunded without a person: up to this in 30 days", zh="30 天内免人工审批的退款额度"),
    ]
    foreign_auto_limits: Annotated[
        str,
        Field(max_length=1000, default_factory=lambda: settings.STILLHERE_FOREIGN_AUTO_LIMITS),
        AfterValidator(_as_limits),
        Reply(
            "The same in other currencies, like EUR=45, JPY=7000. Any that is not named needs a person",
            zh="其他币种的免审批额度，如 EUR=45, JPY=7000。未列出的币种一律需要人工审批",
        ),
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


def quotable() -> dict[str, Rule]:
    """Every rule that is one number. A flow's is named "flow.rule", and a decimal is a sum of money."""
    found = {}
    for section, (_title, model) in sections().items():
        for name, value in model.model_validate(tuned(section)):
            labels = [note() for note in model.model_fields[name].metadata if isinstance(note, Reply)]
            if isinstance(value, Decimal | int) and labels:
                shown = (
                    money(value, settings.STILLHERE_CURRENCY)
                    if isinstance(value, Decimal)
                    else verbatim(str(value))
                )
                found[name if section == POLICY else f"{section}.{name}"] = Rule(labels[0], shown)
    return found


def tuned_policy(configured: Policy) -> Policy:
    if not (changed := tuned(POLICY)):
        return configured
    values = Returns(**changed).model_dump(include=set(changed))
    if "foreign_auto_limits" in values:
        values["foreign_auto_limits"] = read_limits(values["foreign_auto_limits"])
    return replace(configured, **values)
