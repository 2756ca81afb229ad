"""The commands that act on cases. Nothing here touches a thread: it drafts what each will be given."""

from uuid import NAMESPACE_URL, uuid5

from agent.cases import Case
from agent.dialogue import ladder, replies
from agent.dialogue.floor import floor_of, in_hand
from agent.dialogue.repair import Draft
from agent.dialogue.response import Response
from agent.dialogue.state import Move
from agent.dialogue.titles import title_of
from agent.flows.flow import Flow
from agent.flows.messages import PERSON, Message
from agent.flows.prompts import Prompt
from agent.flows.state import Customer
from agent.flows.value import MAX_FREE_TEXT
from agent.inputs import File, known_email
from agent.understanding.answers import hesitates
from agent.understanding.commands import Cancel, Give, Start
from agent.wording import Text, sentences

MAX_OPEN_CASES = 10


def start(response: Response, flow: Flow, command: Start, gives: list[Give]) -> None:
    subject = flow.values[0] if flow.values else None
    about = next(
        (subject.resolve(g.text, {}, asked=False) for g in gives if subject and g.name == subject.name), None
    )

    def is_about_the_same(case: Case) -> bool:
        known = case.state.get(subject.name) if subject else None
        return about == known if about and known else not (command.another and known)

    same = [
        case
        for case in response.cases
        if case.flow.name == flow.name and case.is_open and case.id not in response.drafts
        if flow.single or is_about_the_same(case)
    ]
    if asking := floor_of(same):
        draft: Draft | None = response.draft(asking)
    else:
        for case in same:
            report_progress(response, case)
        # It may be for another item, so most flows start all the same.
        draft = None if same and flow.single else open_case(response, flow, words=command.words)
    if draft is None:
        return
    for give in gives:
        draft.give(give.name, give.text, asked=False)
    if draft.is_new and (floor := floor_of(response.cases)) and is_about_the_same(floor):
        take_over_from(response, floor, draft, beside=command.another)


def take_over_from(response: Response, floor: Case, new: Draft, *, beside: bool) -> None:
    """A request made in place of an answer knows what the question's case was told."""
    earlier = response.drafts.get(floor.id)
    # "Where is my order?", then "it's broken": the first was a wrong guess, and must not nag.
    if not earlier and not beside and new.case.flow.acts and not floor.state.get("answered"):
        earlier = response.draft(floor)
        earlier.cancelled = earlier.quiet = True
    # What has been proved is in the focus, where the new case finds it if it is meant.
    if (earlier and earlier.cancelled) or not floor.state.get("proof"):
        for value in new.case.flow.values:
            told = floor.state.get(value.name) if value in floor.flow.values and value.spot else None
            if isinstance(told, str) and new.state.get(value.name) is None:
                new.set(value.name, told)


def open_case(response: Response, flow: Flow, *, after: Case | None = None, words: str = "") -> Draft | None:
    if sum(case.is_open for case in response.cases) + len(response.new_drafts) >= MAX_OPEN_CASES:
        response.say(replies.TOO_MANY_OPEN(count=MAX_OPEN_CASES))
        return None
    conversation, message = response.context.conversation, response.message
    # The same input makes the same ids, so a crash cannot open a case twice.
    case_id = str(uuid5(NAMESPACE_URL, f"{conversation}/{message['id']}/{len(response.moves)}"))
    customer = Customer(
        conversation=conversation,
        signed_email=known_email(message),
        proofs=response.state["proofs"],
    )
    if name := message.get("signed_name"):
        customer["signed_name"] = name
    if message.get("needs_code"):
        customer["needs_code"] = True
    state = {
        "case": case_id,
        "customer": customer,
        "request": (words or message["text"])[:MAX_FREE_TEXT],
        "focus": {name: topic for name, topic in response.state["focus"].items() if name in flow.takes},
        **({"earlier": after.state["handover"]} if after and "handover" in after.state else {}),
        **({"aside": True} if response.asking else {}),
    }
    draft = response.draft(Case(case_id, flow, state), is_new=True)
    for name, text in list(response.carried.items()):
        if draft.give(name, text, asked=False):
            del response.carried[name]
    draft.changes.pop("answered", None)
    return draft


def give(response: Response, gives: list[Give]) -> None:
    case = in_hand(response.cases)
    if case is None or not any(case.flow.value(g.name) for g in gives):
        carry(response, gives)
        return
    flow = response.context.flows.newest[case.flow.name]
    request = case.state.get("request", "") if flow.acts else ""  # "sorry, I meant 1043" is no new one
    draft = response.draft(case) if case.is_open else open_case(response, flow, after=case, words=request)
    if draft is None:
        return
    if draft.is_new and case.state.get("outcome") != "done" and "early" in case.state:
        draft.changes["early"] = case.state["early"]
    unread = [flow.value(g.name) for g in gives if not draft.give(g.name, g.text, asked=True)]
    if objections := [Message(text=v.expects(), about=v.name) for v in unread if v and v.expects]:
        response.moves += [Move(say=objection) for objection in objections]
    elif len(unread) == len(gives):
        ladder.misunderstood(response, [])
    elif case.is_open and not case.asking and not draft.changes:
        report_progress(response, case)


def carry(response: Response, gives: list[Give]) -> None:
    """Keep values that no case wants yet for the next one that does."""
    known = {value.name for flow in response.context.flows for value in flow.values}
    response.carried |= {give.name: give.text[:MAX_FREE_TEXT] for give in gives if give.name in known}


def take_files(response: Response, files: list[File]) -> None:
    case = floor_of(response.cases)
    value = case.flow.value(case.asking) if case else None
    seen = case and (response.has_seen(case.question) or response.has_seen(response.state["asked"]))
    if case and value and value.takes_files and seen:
        response.draft(case).set(value.name, files)
    else:
        response.say(replies.FILES_KEPT())


def share_values(response: Response) -> None:
    """An email given for one request also serves the others that are waiting for it.

    So does a reason or an address, for those that were made in the same words.
    """
    for source in list(response.drafts.values()):
        for value in source.case.flow.values:
            is_told = value.spot and not value.options
            if not (value.shared or is_told) or source.changes.get(value.name) is None:
                continue
            twins = [
                case for case in response.cases if case.state.get("request") == source.state.get("request")
            ]
            waiting = response.cases if value.shared else twins
            asking = [response.draft(case) for case in waiting if case.asking == value.name]
            for draft in [*(response.new_drafts if value.shared else []), *asking]:
                if value in draft.case.flow.values and draft.state.get(value.name) is None:
                    draft.set(value.name, source.changes[value.name])


def keep_shared_values(response: Response) -> None:
    """An email in a message that was about something else is not asked for later."""
    for value in {value for flow in response.context.flows for value in flow.values if value.shared}:
        is_taken = any(draft.state.get(value.name) for draft in response.drafts.values())
        if not is_taken and value.spot and (words := value.spot(response.message["text"])):
            carry(response, [Give(name=value.name, text=words)])


def brief_the_next(response: Response) -> None:
    """A request that waited behind another is told, as its turn comes, what has been proved meanwhile."""
    state, drafts = response.state, response.drafts
    case = floor_of([case for case in response.cases if case.id not in drafts])
    is_next = drafts and all(draft.confirmed or draft.cancelled for draft in drafts.values())
    if not (case and is_next) or case.state.get("proof") or case.id in state["reminded"]:
        return
    focus = {name: topic for name, topic in state["focus"].items() if name in case.flow.takes}
    if focus and case.state["customer"]["proofs"] != state["proofs"]:
        news = {"customer": case.state["customer"] | {"proofs": state["proofs"]}, "focus": focus}
        back = Message(text=replies.BACK_TO(title=title_of(case)))
        response.moves.append(Move(deliver=case.overridden("restart", news), say=back))


def answer_yes_or_no(response: Response, case: Case, *, yes: bool) -> None:
    draft, value = response.draft(case), case.flow.value(case.asking)
    if case.asking == "confirm":
        if not response.has_seen(case.question):
            response.say(replies.CHECK_FIRST())
        elif case.question != response.state["asked"]:
            response.say(replies.TO_BE_SURE())
        else:
            draft.confirmed, draft.cancelled = yes, not yes
    elif isinstance(value, Prompt) and value.is_yes_or_no and not hesitates(response.message["text"]):
        draft.set(value.name, yes)  # a Deny is also "I don't know", which is no answer
    elif yes:
        response.say(replies.ALL_RIGHT())
    elif value and value.lacking and (update := value.lacking(draft.state)):
        # "I don't have it, but it had a kettle in it" may tell which it is, once there are options.
        early = {**draft.state.get("early", {}), value.name: response.message["text"][:MAX_FREE_TEXT]}
        draft.changes, draft.lacks = draft.changes | {"early": early} | update, True
    else:
        why = [value.why()] if value else []
        ladder.say_and_offer_a_person(response, sentences(*why, replies.CANNOT_GO_ON()))


def cancel(response: Response, flow: str | None) -> None:
    candidates = [case for case in response.cases if case.is_open and flow in (None, case.flow.name)]
    if not candidates:
        response.say(replies.NOTHING_OPEN() if flow else replies.NOTHING_TO_ANSWER(), response.offers())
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
    case = in_hand([case for case in response.cases if case.is_open])
    if case is None or not response.draft(case).go_back(name):
        response.say(replies.NO_WAY_BACK(), response.suggestions())


def explain(response: Response) -> None:
    if case := floor_of(response.cases):
        value = response.draft(case).case.flow.value(case.asking)
        response.say(value.why() if value else replies.WHY_CONFIRM())
    else:
        progress(response)


def answer_about_terms(response: Response, question: str, term: str) -> bool:
    """False if there is no request that it could be about. The open question stays open."""
    cases = [case for case in response.cases if case.flow.acts or term in case.flow.answers]
    if (case := in_hand(cases)) is None:
        return False
    response.spoken_of.append(case.id)
    answer = case.flow.answers.get(term)
    if answer and (text := answer(case.state, response.context.ports)):
        response.say(text)
    else:
        subject = case.flow.title()[response.state["language"]]
        unknown = Message(text=replies.TERMS_UNKNOWN[term](), choices=[PERSON()])
        response.moves.append(Move(look_up=f"{subject}: {question}", say=unknown))
    return True


def progress(response: Response) -> None:
    waiting = [case for case in response.cases if case.is_open and not case.asking]
    for case in waiting:
        report_progress(response, case)
    if response.message.get("with_team") and not waiting:
        response.say(replies.WITH_THE_TEAM())
    elif floor := floor_of(response.cases):
        response.spoken_of += [] if waiting else [floor.id]
    elif not waiting:
        ended = [case for case in response.cases if case.flow.acts and case.state.get("said")]
        lookups = [response.button(flow) for flow in response.context.flows if not flow.acts]
        response.say(how_it_ended(ended[-1]) if ended else replies.NOTHING_OPEN(), lookups)


def how_it_ended(case: Case) -> Text:
    last = case.state["said"][-1]
    went_through = (
        case.state.get("outcome") == "done" and case.state.get("confirm") and "handover" not in last
    )
    return sentences(replies.WENT_THROUGH(), last["text"]) if went_through else last["text"]


def report_progress(response: Response, case: Case) -> None:
    response.spoken_of.append(case.id)
    if case.status == "waiting" and case.waits_for:
        response.say(case.waits_for["text"])
    else:
        response.say(replies.PROGRESS[case.status](title=title_of(case)))
