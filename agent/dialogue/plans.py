"""From an input to a plan: what to say, and what to give to which case."""

from collections.abc import Iterator
from typing import assert_never

from agent.cases import Delivery
from agent.dialogue import case_commands, ladder, memory, replies
from agent.dialogue.floor import floor_of
from agent.dialogue.migration import plan_migration
from agent.dialogue.repair import Draft
from agent.dialogue.response import Response
from agent.dialogue.state import Context, Conversation, Move
from agent.dialogue.titles import title_of
from agent.flows.messages import PERSON, Decision, Message
from agent.inputs import CustomerMessage, ForCase
from agent.phrasebook import languages
from agent.understanding import commands as c
from agent.wording import sentences


def plan_for_message(message: CustomerMessage, state: Conversation, context: Context) -> Conversation:
    response = Response(message, state, context)
    commands = c.COMMANDS.validate_python(state["commands"])
    if files := message.get("files"):
        case_commands.take_files(response, files)
        commands = [command for command in commands if not isinstance(command, c.Unclear)]  # a caption
    if people := [command for command in commands if isinstance(command, c.Human)]:
        # Nothing is started that would ask them for more, and nothing that they said is lost.
        case_commands.carry(response, [command for command in commands if isinstance(command, c.Give)])
        commands = [max(people, key=lambda person: person.why != "asked")]
    for command, gives in with_their_values(commands):
        obey(response, command, gives)
    case_commands.share_values(response)
    case_commands.keep_shared_values(response)
    case_commands.brief_the_next(response)
    if not response.moves and not floor_of(response.cases):
        ladder.misunderstood(response, [])

    # The first request of the message gets the floor.
    drafts = [draft for draft in reversed(response.drafts.values()) if not (draft.is_new and draft.cancelled)]
    untouched = [
        case
        for case in response.cases
        if case.id not in response.drafts and (case.is_open or not response.new_drafts)
    ]
    moves = [move.move() if isinstance(move, Draft) else move for move in response.moves]
    if commands and not any(moves) and (floor := floor_of(response.cases)) and floor.id in response.drafts:
        # It changed nothing, but the question alone would sound as if it had not been heard.
        heard = (
            sentences(replies.TO_BE_SURE(), replies.YES_OR_NO())
            if floor.asking == "confirm"
            else replies.NOTED()
        )
        moves.append(Move(say=Message(text=heard)))
    update = Conversation(
        plan=[move for move in moves if move],
        cases=[case.ref for case in [*untouched, *(draft.case for draft in drafts)]],
        spoken_of=[*response.spoken_of, *response.drafts],
        offer=response.offer,
        carried=response.carried,
        missed=response.missed,
        misses=state.get("misses", 0) + 1 if response.stuck else 0,
    )
    return (
        update | Conversation(window=[], summary="", proofs=[], carried={}, focus={})
        if response.forgot
        else update
    )


def with_their_values(commands: list[c.Command]) -> Iterator[tuple[c.Command, list[c.Give]]]:
    """A Give belongs to the Start before it. Those before any Start come as one group."""
    groups: list[tuple[c.Command, list[c.Give]]] = []
    values: list[c.Give] | None = None
    for command in commands:
        if isinstance(command, c.Start) or (isinstance(command, c.Give) and values is None):
            values = []
            groups.append((command, values))
        elif not isinstance(command, c.Give):
            groups.append((command, []))
        if isinstance(command, c.Give) and values is not None:
            values.append(command)
    return iter(groups)


def obey(response: Response, command: c.Command, gives: list[c.Give]) -> None:
    profile, flows = response.context.profile, response.context.flows.newest
    match command:
        case c.Start(flow=name) if name in flows:
            case_commands.start(response, flows[name], command, gives)
        case c.Start():
            ladder.misunderstood(response, [])
        case c.Give():
            case_commands.give(response, gives)
        case c.Confirm() | c.Deny():
            yes_or_no(response, yes=isinstance(command, c.Confirm))
        case c.Hold(agrees=True):
            yes_or_no(response, yes=True, is_plain=False)
        case c.Hold():
            if asking := response.asking:
                response.draft(asking)
            response.say(replies.NO_HURRY() if asking else replies.ALL_RIGHT())
        case c.Cancel(flow=name):
            case_commands.cancel(response, name)
        case c.Back(name=name):
            case_commands.go_back(response, name)
        case c.Why():
            case_commands.explain(response)
        case c.Progress():
            case_commands.progress(response)
        case c.Ask(question=question, known=True, term=None) if can_check_an_aside(response):
            response.spoken_of += [response.asking.id] if response.asking else []
            unknown = Message(text=replies.NOT_ON_RECORD(), choices=[PERSON()])
            response.moves.append(Move(aside=question, say=unknown))
        case c.Ask(question=question, term=term, follows=follows):
            if not (term and case_commands.answer_about_terms(response, question, term)):
                unknown = response.offer_a_person(replies.NO_ARTICLE())
                response.moves.append(Move(look_up=question, follows=follows, say=unknown))
        case c.Remember(topic=topic, text=text):
            response.say(memory.remember(profile, topic, text))
        case c.Recall(topic=topic):
            response.say(memory.recall(profile, topic))
        case c.Forget():
            profile.clear()  # type: ignore[attr-defined]
            response.forgot = True
            response.say(memory.FORGOTTEN())
        case c.Human(why=why):
            ladder.call_a_person(response, why)
        case c.Help() if not response.asking and any(
            case.is_open and not case.asking for case in response.cases
        ):
            case_commands.progress(response)
        case c.Help():
            ladder.at_a_loss(response)
        case c.Foreign():
            ladder.say_and_offer_a_person(response, replies.FOREIGN())
        case c.Smalltalk(kind="greeting"):
            name = profile.get("facts", {}).get("name")
            response.say(
                replies.GREETING_BY_NAME(name=name) if name else replies.GREETING(), response.suggestions()
            )
        case c.Smalltalk(kind=kind):
            choices = response.suggestions() if kind in ("about", "other") else []
            response.say(replies.SMALLTALK[kind](shop=response.context.ports.policy.shop_name), choices)
        case c.Unclear(guesses=guesses):
            if not response.missed and not any(draft.changes for draft in response.drafts.values()):
                ladder.misunderstood(response, guesses)
        case _:
            assert_never(command)


def can_check_an_aside(response: Response) -> bool:
    ports, language = response.context.ports, response.state.get("tongue") or "en"
    return ports.voice and language in languages() and language not in ports.catalogues


def yes_or_no(response: Response, *, yes: bool, is_plain: bool = True) -> None:
    """It belongs to the question that the last turn ended on, and to no other."""
    offer, floor = response.state.get("offer"), floor_of(response.cases)
    if offer and offer["id"] == response.state["asked"] and response.has_seen(offer["id"]):
        if yes:
            obey(response, c.COMMANDS.validate_python([offer["command"]])[0], [])
        elif asking := response.asking:
            response.draft(asking)
            response.say(replies.ALL_RIGHT())
        else:
            response.say(replies.NOTHING_TO_ANSWER(), response.suggestions())
    elif floor and floor.asking == "confirm" and not is_plain:
        response.draft(floor)
        response.say(sentences(replies.TO_BE_SURE(), replies.YES_OR_NO()))
    elif floor and (response.asking or (yes and floor.asking == "confirm")):
        case_commands.answer_yes_or_no(response, floor, yes=yes)
    else:
        response.say(replies.NOTHING_TO_ANSWER(), response.offers())


def plan_for_case(word: ForCase, state: Conversation, context: Context) -> Conversation:
    """Word that names its case is taken only if the case is still waiting for just that."""
    case = next(case for case in context.cases if case.id == word["case"]["id"])
    if word["kind"] == "migration":
        return plan_migration(case, word["to"], state, context)
    ref, waits_for, plan = case.ref, case.waits_for or {}, []
    if word["kind"] == "retry" and case.status == "running":
        plan.append(Move(deliver=Delivery(case=ref, how="retry", update={})))
    elif word["kind"] == "decision" and word["question"] == case.question:
        decision = Decision(
            approved=word["approved"], terms=waits_for["terms"], amount=word["amount"], note=word["note"]
        )
        if "sent_back" in word:
            decision["sent_back"] = word["sent_back"]
        update = {"approval": decision}
        plan.append(Move(deliver=Delivery(case=ref, how="answer", update=update, question=word["question"])))
    elif word["kind"] == "signal" and case.status == "waiting" and waits_for["name"] == word["name"]:
        plan.append(Move(deliver=Delivery(case=ref, how="answer", update={}, question=str(case.question))))
    elif word["kind"] == "signal" and word["name"] in case.flow.notices:
        notice = case.flow.notices[word["name"]](case.state)
        plan += [Move(say=Message(text=notice))] if notice else []
    elif word["kind"] == "timer" and word["question"] == case.question and "until" in waits_for:
        plan.append(Move(deliver=Delivery(case=ref, how="answer", update={}, question=word["question"])))
    elif word["kind"] == "timer" and word["question"] == case.question:
        if word["name"] == "remind":
            # The reminder ends on the question, so that case takes the floor.
            cases = [*(other for other in state["cases"] if other != ref), ref]
            reminder = Move(say=Message(text=replies.REMINDER(title=title_of(case))))
            return Conversation(plan=[reminder], cases=cases, spoken_of=[case.id], missed=False)
        expired = replies.ABANDONED if case.asking else replies.UNDECIDED
        ending = Delivery(case=ref, how="close", update={"outcome": "cancelled"})
        plan.append(Move(deliver=ending, say=Message(text=expired(title=title_of(case)))))
    # It does not take the floor from a question that the customer may be answering.
    cases = state["cases"] if ref in state["cases"] else [ref, *state["cases"]]
    return Conversation(plan=plan, cases=cases, spoken_of=[], missed=False)
