"""Moving a waiting case to a newer version of its flow."""

from agent.cases import Case, Delivery
from agent.dialogue.state import Context, Conversation, Move
from agent.flows.flow import Flow
from agent.flows.state import Update
from agent.inputs import CaseRef


def migrated(case: Case, newer: Flow) -> Update | None:
    """All of the case's state for the newer version, or None if it stays where it is."""
    migrate = newer.migrations.get(case.flow.version)
    # One that is running has failed in a step, and its effect may be under way.
    changes = migrate(case.state) if migrate and case.waits_for else None
    return None if changes is None else {**case.state, "completed_steps": None, **changes}


def plan_migration(case: Case, to: int, state: Conversation, context: Context) -> Conversation:
    update = migrated(case, context.flows.pinned(case.flow.name, to))
    # Now, and not with the delivery: if a decision wins, the conversation must not list the new version.
    has_approval = update is not None and case.status == "awaiting_approval"
    if update is None or (has_approval and not context.ports.withdraw(str(case.question))):
        return Conversation(plan=[], spoken_of=[], missed=False)
    ref = CaseRef(id=case.id, flow=case.flow.name, version=to)
    delivery = Delivery(case=ref, how="migrate", update=update)
    cases = [ref if listed["id"] == case.id else listed for listed in state["cases"]]
    return Conversation(plan=[Move(deliver=delivery)], cases=cases, spoken_of=[], missed=False)
