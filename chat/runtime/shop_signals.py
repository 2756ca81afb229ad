"""Word from the shop, and finding the cases that it is for."""

from chat.models import Case, Effect, digest
from chat.runtime import inbox
from chat.runtime.flows import flows


def send(case: Case, name: str) -> None:
    """However often it is sent, it counts once for each wait, and once after the case has finished."""
    wait = case.updated_at.timestamp() if case.signal == name else "after"
    inbox.accept_for_case(case, f"{name}:{case.id}:{wait}", "signal", name=name)


def about_order(order: str, name: str) -> list[Case]:
    cases = list(Case.objects.filter(signal=name, digests__contains=[digest(order.strip().lstrip("#"))]))
    for case in cases:
        send(case, name)
    return cases


def about_effect(key: str, name: str) -> list[Case]:
    case = Case.objects.filter(pk__in=Effect.objects.filter(key=key).values("case_id")).first()
    flow = flows().versions.get((case.flow, case.version)) if case else None
    if case is None or flow is None or name not in {case.signal, *flow.notices}:
        return []
    send(case, name)
    return [case]
