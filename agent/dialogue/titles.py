from agent.cases import Case
from agent.dialogue import replies
from agent.wording import Text


def title_of(case: Case) -> Text:
    """Enough to tell two open cases apart."""
    proof = case.state.get("proof")
    return replies.ABOUT_ORDER(title=case.flow.title(), order=proof["order"]) if proof else case.flow.title()
