"""Which case a customer's words are about."""

from collections.abc import Iterable, Sequence

from agent.cases import Case, successor_of
from agent.inputs import CaseRef
from agent.understanding.situation import OpenCase
from agent.wording import Language


def with_successors(listed: Sequence[CaseRef], cases: Iterable[Case]) -> list[Case]:
    """The listed cases in their order, each followed by any that it went on as since the list was saved."""
    by_id = {case.id: case for case in cases}
    found: dict[str, Case] = {}
    for ref in listed:
        case = by_id.get(ref["id"])
        while case:
            found[case.id] = case
            case = by_id.get(successor_of(case.id, case.state)) if "successor" in case.state else None
    return list(found.values())


def floor_of(cases: Sequence[Case]) -> Case | None:
    """The case whose question is open."""
    return next((case for case in reversed(cases) if case.asking), None)


def in_hand(cases: Sequence[Case]) -> Case | None:
    """The case that a value would belong to: the one that is asking, or else the latest."""
    return floor_of(cases) or next((case for case in reversed(cases) if case.status != "running"), None)


def as_open_case(case: Case, language: Language, encoder: object) -> OpenCase:
    values = case.flow.values
    return OpenCase(
        flow=case.flow,
        asking=case.asking,
        question=case.waits_for["text"][language] if case.waits_for and case.asking else "",
        known={
            value.name: case.state[value.name] for value in values if case.state.get(value.name) is not None
        },
        options={value.name: options for value in values if (options := value.offered(case.state))},
        finished=not case.is_open,
        state={**case.state, "encoder": encoder},
    )
