"""The commands that act on cases. Nothing here touches a thread: it drafts what each will be given."""

from uuid import NAMESPACE_URL, uuid5

from agent.cases import Case
from agent.dialogue import replies
from agent.dialogue.floor import floor_of, focus_of
from agent.dialogue.repair import Draft
from agent.dialogue.response import Response
from agent.dialogue.state import Move
from agent.dialogue.titles import title_of
from agent.flows.flow import Flow
from agent.flows.messages import PERSON, Message
from agent.flows.state import Customer
from agent.flows.value import MAX_FREE_TEXT
from agent.inputs import File
from agent.understanding.commands import Cancel, Give
from agent.wording import Text, sentences

MAX_OPEN_CASES = 10


def start(response: Response, flow: Flow, gives: list[Give], words: str = "") -> None:
    subject = flow.values[0] if flow.values else None
    about = next(
        (subject.resolve(g.text, {}, asked=False) for g in gives if subject and g.name == subject.name), None
    )

    def is_same_request(case: Case) -> bool:
        known = case.state.get(subject.name) if subject else None
        return case.flow.name == flow.name and case.is_open and (None in (about, known) or about == known)

    same = [case for case in response.cases if is_same_request(case) and case.id not in response.drafts]
    if asking := floor_of(same):
        draft = response.draft(asking)
    else:
        # It may be for another item, so it starts all the same.
        for case in same:
            report_progress(response, case)
        if not (opened := open_case(response, flow, words=words)):
            return
        draft = opened
        if flow.acts:
            drop_idle_look_up(response)
    for give in gives:
        draft.give(give.name, give.text, asked=False)


def drop_idle_look_up(response: Response) -> None:
    """ "A problem with my order", then "it's broken": the look-up was a wrong guess, and must not nag."""
    case = floor_of(response.cases)
    if case and not case.flow.acts and not case.state.get("answered") and case.id not in response.drafts:
        draft = response.draft(case)
        draft.cancelled = draft.quiet = True


def open_case(response: Response, flow: Flow, *, after: Case | None = None, words: str = "") -> Draft | None:
    if sum(case.is_open for case in response.cases) + len(response.new_drafts) >= MAX_OPEN_CASES:
        response.say(replies.TOO_MANY_OPEN(count=MAX_OPEN_CASES))
        return None
    conversation = response.context.conversation
    # The same input makes the same ids, so a crash cannot open a case twice.
    case_id = str(uuid5(NAMESPACE_URL, f"{conversation}/{response.message['id']}/{len(response.moves)}"))
    customer = Customer(
        conversation=conversation,
        signed_email=response.message.get("signed_email", ""),
        proofs=response.state["proofs"],
    )
    earlier = {"earlier": after.state["handover"]} if after and "handover" in after.state else {}
    focus = {name: topic for name, topic in response.state["focus"].items() if name in flow.takes}
    request = (words or response.message["text"])[:MAX_FREE_TEXT]
    state = {"case": case_id, "customer": customer, "request": request, "focus": focus, **earlier}
    draft = response.draft(Case(case_id, flow, state), is_new=True)
    for name, text in response.carried.items():
        draft.give(name, text, asked=False)
    response.carried = {}
    return draft


def give(response: Response, gives: list[Give]) -> None:
    case = focus_of(response.cases)
    if case is None or not any(case.flow.value(g.name) for g in gives):
        known = {value.name for flow in response.context.flows for value in flow.values}
        response.carried |= {g.name: g.text for g in gives if g.name in known}
        return
    flow = response.context.flows.newest[case.flow.name]
    draft = response.draft(case) if case.is_open else open_case(response, flow, after=case)
    if draft is None:
        return
    unread = [flow.value(g.name) for g in gives if not draft.give(g.name, g.text, asked=True)]
    if objections := [Message(text=v.expects(), about=v.name) for v in unread if v and v.expects]:
        response.moves += [Move(say=objection) for objection in objections]
    elif len(unread) == len(gives):
        response.misunderstood([])
    elif case.is_open and not case.asking and not draft.changes:
        report_progress(response, case)


def take_files(response: Response, files: list[File]) -> None:
    case = floor_of(response.cases)
    value = case.flow.value(case.asking) if case else None
    if case and value and value.takes_files and response.has_seen(case.question):
        response.draft(case).set(value.name, files)
    else:
        response.say(replies.FILES_KEPT())


def share_values(response: Response) -> None:
    """An email given for one request also serves the others that are waiting for it."""
    for source in list(response.drafts.values()):
        for value in source.case.flow.values:
            if not value.shared or source.changes.get(value.name) is None:
                continue
            asking = [response.draft(case) for case in response.cases if case.asking == value.name]
            for draft in [*response.new_drafts, *asking]:
                if value in draft.case.flow.values and draft.state.get(value.name) is None:
                    draft.set(value.name, source.changes[value.name])


def answer_yes_or_no(response: Response, case: Case, *, yes: bool) -> None:
    draft = response.draft(case)
    if case.asking != "confirm":
        value = case.flow.value(case.asking)
        if yes:
            response.say(replies.ALL_RIGHT())
        elif value and value.lacking and (update := value.lacking(draft.state)):
            draft.changes, draft.lacks = draft.changes | update, True
        else:
            why = [value.why()] if value else []
            response.say(sentences(*why, replies.CANNOT_GO_ON()), [PERSON()])
    elif not response.has_seen(case.question):
        response.say(replies.CHECK_FIRST())
    elif yes:
        draft.confirmed = True
    else:
        draft.cancelled = True


def cancel(response: Response, flow: str | None) -> None:
    candidates = [case for case in response.cases if case.is_open and flow in (None, case.flow.name)]
    if not candidates:
        response.say(replies.NOTHING_OPEN() if flow else replies.NOTHING_TO_ANSWER())
        return
    case = floor_of(candidates) or candidates[-1]
    if case.status == "running" and case.state.get("confirm"):
        # Its effect may already have happened.
        report_progress(response, case)
    elif flow or case.asking or case.id in response.state.get("spoken_of", []):
        response.draft(case).cancelled = True
    else:
        # "Never mind" about something else must not cost the customer their place in the queue.
        response.propose(replies.WITHDRAW(title=title_of(case)), Cancel(flow=case.flow.name))


def go_back(response: Response, name: str | None) -> None:
    case = focus_of([case for case in response.cases if case.is_open])
    if case is None or not response.draft(case).go_back(name):
        response.say(replies.NO_WAY_BACK())


def explain(response: Response) -> None:
    case = floor_of(response.cases)
    if case is None:
        progress(response)
        return
    value = response.draft(case).case.flow.value(case.asking)
    response.say(value.why() if value else replies.WHY_CONFIRM())


def answer_about_terms(response: Response, term: str) -> Text | None:
    case = focus_of(response.cases)
    if case is None or term not in case.flow.answers:
        return None
    response.spoken_of.append(case.id)
    return case.flow.answers[term](case.state, response.context.ports)


def progress(response: Response) -> None:
    waiting = [case for case in response.cases if case.is_open and not case.asking]
    for case in waiting:
        report_progress(response, case)
    if not waiting and not floor_of(response.cases):
        lookups = [flow.request() for flow in response.context.flows if not flow.acts]
        response.say(replies.NOTHING_OPEN(), lookups)


def report_progress(response: Response, case: Case) -> None:
    response.spoken_of.append(case.id)
    if case.status == "waiting" and case.waits_for:
        response.say(case.waits_for["text"])
    else:
        response.say(replies.PROGRESS[case.status](title=title_of(case)))
