from agent.cases import Case
from agent.dialogue import replies
from agent.wording import Text


def title_of(case: Case) -> Text:
    """Enough to tell two open cases apart."""
    is_about_an_order = [value.name for value in case.flow.values[:1]] == ["order"]
    proof = case.state.get("proof") if is_about_an_order else None
    return replies.ABOUT_ORDER(title=case.flow.title(), order=proof["order"]) if proof else case.flow.title()
