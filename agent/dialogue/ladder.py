"""The ladder: what to say when the assistant cannot help. Other words and buttons first, then a person."""

from agent.dialogue import replies
from agent.dialogue.response import Response
from agent.dialogue.state import Move
from agent.flows.messages import PERSON, Message
from agent.wording import Text, sentences

MISSES_BEFORE_A_PERSON = 2
MAX_GUESSES = 3


def misunderstood(response: Response, guesses: list[str]) -> None:
    response.missed = response.stuck = True
    flows, asking = response.context.flows.newest, response.asking
    choices = [response.button(flows[name]) for name in guesses[:MAX_GUESSES] if name in flows]
    if is_last_rung(response):
        message = response.offer_a_person(replies.STILL_LOST(), choices)
    elif asking:
        value = asking.flow.value(asking.asking)
        other_words = value.why() if value else replies.YES_OR_NO()
        text = (
            value.expects() if value and value.expects else sentences(replies.NOT_UNDERSTOOD(), other_words)
        )
        message = Message(text=text, choices=[PERSON()])
    elif choices:
        message = Message(text=replies.DID_YOU_MEAN(), choices=choices + [PERSON()] * ("human" in guesses))
    else:
        message = Message(text=replies.CAN_DO(), choices=response.suggestions())

    if asking:
        response.draft(asking)
        response.moves.append(Move(say=message))
    else:
        # The shop's articles cover topics that no example does.
        response.moves.append(Move(say=message, look_up=response.message["text"], guessed=True))


def at_a_loss(response: Response) -> None:
    """The customer needs help and has not said with what: "I have a problem", "so what do I do?"."""
    response.stuck = True
    if is_last_rung(response) or response.message.get("with_team"):
        say_and_offer_a_person(response, replies.NOT_HELPING())
    elif asking := response.asking:
        value = response.draft(asking).case.flow.value(asking.asking)
        response.say(value.why() if value else replies.YES_OR_NO(), [PERSON()])
    elif offers := response.offers():
        response.say(replies.NEXT_STEPS(), [*offers, PERSON()])
    else:
        response.say(replies.WHAT_HAPPENED(), [*response.suggestions(), PERSON()])


def call_a_person(response: Response, why: str) -> None:
    text, reason = replies.HANDOVERS[why]
    was_lost = why == "asked" and response.state.get("misses")
    move = Move(call_person=reason(), why="not_understood" if was_lost else why, urgent=why != "asked")
    response.moves.append(move | Move(say=Message(text=text())) if text else move)


def say_and_offer_a_person(response: Response, text: Text) -> None:
    response.moves.append(Move(say=response.offer_a_person(text)))


def is_last_rung(response: Response) -> bool:
    return response.state.get("misses", 0) + 1 >= MISSES_BEFORE_A_PERSON
