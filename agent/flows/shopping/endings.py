"""How a case ends: what it says, and what it leaves for a follow-up."""

import hashlib
from collections.abc import Sequence

from langgraph.types import Command

from agent.flows.messages import PERSON, Message
from agent.flows.shopping import replies
from agent.flows.shopping.answers import answer_to
from agent.flows.shopping.articles import article
from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.draft import Draft
from agent.flows.shopping.goods import goods_of
from agent.flows.shopping.inquiry import Inquiry
from agent.flows.shopping.memory import Memory, recall, topic
from agent.flows.shopping.need import no_need
from agent.flows.shopping.state import Shopping
from agent.flows.shopping.subject import Subject
from agent.flows.shopping.terms import canonical
from agent.flows.state import Update
from agent.ports import Ports
from agent.ports.shop import Product
from agent.wording import Text, sentences

MAX_SHOWN = 20


def end_with_an_answer(state: Shopping, text: str, subject: Subject, memory: Memory, ports: Ports) -> Update:
    inquiry = subject.inquiry
    if inquiry.goes_on and not inquiry.has_more and "question" in memory:
        text = subject.text = memory["question"]
        subject.inquiry = Inquiry(text)
        subject.at = min(subject.inquiry.aspects.values(), default=0)
    answer = answer_to(Draft(text, subject, memory, ports))
    current = [product["sku"] for product in answer.current]
    family = {product["sku"] for product in subject.products}
    # A question about one of those shown leaves them their places, and the need that found them.
    is_among_them = len(answer.listed) == 1 and family & set(memory.get("listed", []))
    if is_among_them:
        listed = [
            current[0] if sku in family and current[0] not in memory["listed"] else sku
            for sku in memory["listed"]
        ]
        memory = memory | Memory(listed=list(dict.fromkeys(listed)))
    else:
        is_same_search = family & set(memory.get("listed", []))
        kept = memory if is_same_search else Memory(goods=goods_of(answer.current[0]), wanted=no_need())
        # After "and the Slate 15?", "which is lighter?" is about both.
        before = memory.get("current", []) if inquiry.goes_on and len(answer.listed) == 1 else []
        memory = kept | Memory(listed=[*before[:1], *(product["sku"] for product in answer.listed)])
    memory |= Memory(current=current, pinned=answer.pinned, values=answer.values, question=subject.text)
    return end(state, answer.messages(), memory, [*answer.listed, *subject.products[:MAX_SHOWN]])


def end(
    state: Shopping, said: list[Message], memory: Memory | None = None, products: Sequence[Product] = ()
) -> Update:
    """Finish with these messages. One that was just given comes with the offer of a person."""
    earlier = recall(state)
    digest = hashlib.sha256(said[-1]["text"]["en"].encode()).hexdigest()[:8]
    if digest == earlier.get("reply"):
        offer = [] if replies.TEAM_CAN_TELL()["en"] in said[-1]["text"]["en"] else [replies.TEAM_CAN_TELL()]
        text = sentences(said[-1]["text"], replies.NOTHING_MORE(), *offer)
        said, digest = [*said[:-1], said[-1] | {"text": text, "choices": [PERSON()]}], ""
    memory = (earlier if memory is None else memory) | Memory(reply=digest)
    update = {"need": None, "outcome": "done", "said": said, "handover": memory}
    if products:
        return update | {"topic": topic(memory, products)}
    known = state.get("focus", {}).get("products")
    return update | ({"topic": known | {"value": memory}} if known else {})


def end_beyond_the_catalogue(state: Shopping, products: list[Product], ports: Ports) -> Update | None:
    """An article, for a question whose words no product has: "do you sell gift cards?"."""
    text, goods = state.get("words", ""), state["goods"]
    inquiry = Inquiry(canonical(text))
    strange = [
        word.term
        for word in inquiry.words
        if (not word.section or not products) and word.section != "grammar"
        if not (products and goods and word.term == goods["term"])
        if not any(evidence(product, word.term) is not None for product in products)
    ]
    if not strange or (products and (inquiry.seeks or not inquiry.is_question)):
        return None
    if found := article(ports.knowledge, text, [] if inquiry.is_of_a_service else strange):
        return end(state, [found])
    if inquiry.is_of_a_service:
        return end(
            state,
            [Message(text=sentences(replies.NO_SERVICE(), replies.TEAM_CAN_TELL()), choices=[PERSON()])],
        )
    return None


def end_without_a_pick(
    state: Shopping,
    text: Text,
    *,
    could_be_met: bool = False,
    choices: Sequence[Text] = (),
    nearest: Product | None = None,
) -> Command:
    """A follow-up that no price could meet is dropped, so that the next one is not held to it."""
    wanted, last, memory = state["wanted"], state["last"], recall(state)
    if wanted and last and not could_be_met:
        wanted = (memory.get("wanted") or no_need()) | {"budget": wanted["budget"]}
    memory = (memory if last else Memory()) | Memory(
        goods=state["goods"], wanted=wanted, shown=state["shown"]
    )
    if nearest:
        memory |= Memory(listed=[nearest["sku"]], current=[nearest["sku"]], pinned=True, values={})
    ways_on = [replies.WHERE()] if last or nearest else []
    ways_on += [replies.ANY_PRICE()] if could_be_met else []
    message = Message(text=text, choices=list(choices) or [*ways_on, PERSON()])
    return Command(update=end(state, [message], memory, [nearest] if nearest else []))
