from pydantic import BaseModel

from agent.cases import Case
from agent.dialogue import replies
from agent.dialogue.floor import floor_of
from agent.dialogue.repair import Draft
from agent.dialogue.state import Context, Conversation, Move, Offer
from agent.flows.messages import NO, PERSON, YES, Message
from agent.inputs import CustomerMessage
from agent.understanding.commands import Human
from agent.wording import Text

MISSES_BEFORE_A_PERSON = 2
MAX_SUGGESTIONS = 4


class Response:
    """The response to one message, while its commands are being worked through."""

    def __init__(self, message: CustomerMessage, state: Conversation, context: Context) -> None:
        self.message, self.state, self.context = message, state, context
        kept = {ref["id"] for ref in state["cases"]}
        self.cases = [case for case in context.cases if case.id in kept]
        self.moves: list[Move | Draft] = []
        self.drafts: dict[str, Draft] = {}
        self.spoken_of: list[str] = []
        self.carried = dict(state.get("carried", {}))
        self.offer: Offer | None = None
        self.missed = self.forgot = False

    @property
    def new_drafts(self) -> list[Draft]:
        return [draft for draft in self.drafts.values() if draft.is_new]

    def has_seen(self, question: str | None) -> bool:
        return self.message.get("answers", question) == question

    def say(self, text: Text, choices: list[Text] | None = None) -> None:
        self.moves.append(Move(say=Message(text=text, choices=choices or [])))

    def propose(self, text: Text, command: BaseModel) -> None:
        self.offer = Offer(id=self.message["id"], command=command.model_dump())
        self.say(text, [YES(), NO()])

    def offer_a_person(self, text: Text) -> Message:
        # While a case is asking, a yes is for the case.
        if not floor_of(self.cases):
            self.offer = Offer(id=self.message["id"], command=Human().model_dump())
        return Message(text=text, choices=[PERSON()])

    def draft(self, case: Case, *, is_new: bool = False) -> Draft:
        if case.id not in self.drafts:
            self.drafts[case.id] = Draft(case, is_new=is_new)
            self.moves.append(self.drafts[case.id])
        return self.drafts[case.id]

    def suggestions(self) -> list[Text]:
        return [flow.request() for flow in self.context.flows][:MAX_SUGGESTIONS]

    def misunderstood(self, guesses: list[str]) -> None:
        self.missed = True
        flows = self.context.flows.newest
        choices = [
            flows[name].request() if name in flows else PERSON()
            for name in guesses[:3]
            if name in {*flows, "human"}
        ]
        if self.state.get("misses", 0) + 1 >= MISSES_BEFORE_A_PERSON:
            message = self.offer_a_person(replies.STILL_LOST())
            message["choices"] = [*(choice for choice in choices if choice != PERSON()), PERSON()]
        elif asking := floor_of(self.cases):
            value = asking.flow.value(asking.asking)
            message = Message(text=value.expects() if value and value.expects else replies.NOT_UNDERSTOOD())
        elif choices:
            message = Message(text=replies.DID_YOU_MEAN(), choices=choices)
        else:
            message = Message(text=replies.CAN_DO(), choices=self.suggestions())

        if floor := floor_of(self.cases):
            self.draft(floor)
            self.moves.append(Move(say=message))
        else:
            # The shop's articles cover topics that no example does.
            self.moves.append(Move(say=message, look_up=self.message["text"], guessed=True))
