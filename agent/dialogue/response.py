"""The response to one message, while its commands are being worked through."""

from collections.abc import Sequence

from pydantic import BaseModel

from agent.cases import Case
from agent.dialogue import replies
from agent.dialogue.floor import floor_of
from agent.dialogue.repair import Draft
from agent.dialogue.state import Context, Conversation, Move, Offer
from agent.flows.flow import Flow
from agent.flows.messages import NO, PERSON, YES, Message
from agent.inputs import CustomerMessage
from agent.understanding.commands import Human
from agent.wording import Text, in_each, localise, sentences, without_question

MAX_SUGGESTIONS = 4


class Response:
    def __init__(self, message: CustomerMessage, state: Conversation, context: Context) -> None:
        self.message, self.state, self.context = message, state, context
        kept = {ref["id"] for ref in state["cases"]}
        self.cases = [case for case in context.cases if case.id in kept]
        self.moves: list[Move | Draft] = []
        self.drafts: dict[str, Draft] = {}
        self.spoken_of: list[str] = []
        self.carried = dict(state.get("carried", {}))
        self.offer: Offer | None = None
        self.missed = False  # the message was not understood
        self.stuck = False  # that, or the customer is at a loss: a rung of the ladder
        self.forgot = False

    @property
    def new_drafts(self) -> list[Draft]:
        return [draft for draft in self.drafts.values() if draft.is_new]

    @property
    def asking(self) -> Case | None:
        """The case that has the floor, unless the customer has left it."""
        floor = floor_of(self.cases)
        is_left = floor and floor.id in self.state["reminded"] and floor.question != self.state["asked"]
        return None if is_left else floor

    def has_seen(self, question: str | None) -> bool:
        return self.message.get("answers", question) == question

    def say(self, text: Text, choices: list[Text] | None = None) -> None:
        self.moves.append(Move(say=Message(text=text, choices=choices or [])))

    def propose(self, text: Text, command: BaseModel) -> None:
        self.offer = Offer(id=self.message["id"], command=command.model_dump())
        self.say(text, [YES(), NO()])

    def offer_a_person(self, text: Text, choices: Sequence[Text] = ()) -> Message:
        """`text` ends on that question."""
        if self.message.get("with_team"):
            statement = in_each(lambda code: without_question(localise(text, code)))
            return Message(text=sentences(statement, replies.WITH_THE_TEAM()), choices=list(choices))
        self.offer = Offer(id=self.message["id"], command=Human().model_dump())
        return Message(text=text, choices=[*choices, PERSON()])

    def draft(self, case: Case, *, is_new: bool = False) -> Draft:
        if case.id not in self.drafts:
            self.drafts[case.id] = Draft(case, self.context.ports.encoder, is_new=is_new)
            self.moves.append(self.drafts[case.id])
        return self.drafts[case.id]

    def button(self, flow: Flow) -> Text:
        return flow.offer(self.state["focus"]) or flow.request()

    def offers(self) -> list[Text]:
        """What can be done with the focus."""
        offers = (flow.offer(self.state["focus"]) for flow in self.context.flows)
        return [offer for offer in offers if offer][:MAX_SUGGESTIONS]

    def suggestions(self) -> list[Text]:
        return self.offers() or [flow.request() for flow in self.context.flows][:MAX_SUGGESTIONS]
