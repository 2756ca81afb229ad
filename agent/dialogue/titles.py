from agent.cases import Case
from agent.wording import Text


def title_of(case: Case) -> Text:
    """A case's title, with enough of what it is about to tell two open cases apart."""
    title, subject = case.flow.title(), next(iter(case.flow.values), None)
    return (subject and subject.titled and subject.titled(case.state, title)) or title
