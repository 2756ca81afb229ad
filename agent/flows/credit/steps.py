"""The steps that every version shares. Each passes over what is known, so a case can restart from the top."""

from decimal import ROUND_UP, Decimal

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.credit import rates, replies, scorecard
from agent.flows.credit.form import FIELDS, PAGES
from agent.flows.credit.names import read_name
from agent.flows.credit.rules import Rules
from agent.flows.credit.state import Application, applicant, terms
from agent.flows.effects import ALL_ARE_REVIEWED, act, approved_by_policy, refused, with_note
from agent.flows.form import next_question
from agent.flows.messages import PERSON, Approval, Message, Row, approval, confirmation, summary
from agent.flows.state import Update, finish, say
from agent.ports import Ports
from agent.ports.ledger import Claim
from agent.ports.shop import Refused, smallest_coin
from agent.wording import Text, money, sentences

UNREVIEWED_DAYS = 365


def identify(state: Application) -> Update:
    return {} if applicant(state) or state.get("order") else say(replies.WHO_ARE_YOU())


def collect(state: Application) -> Update:
    return interrupt(next_question(PAGES, state))


def validate(state: Application, runtime: Runtime[Ports]) -> Update:
    """After every answer. What no reader could refuse is emptied here, and so asked again."""
    ports = runtime.context
    rules, currency = rules_of(ports), state.get("currency", ports.policy.currency)
    update: Update = {"currency": currency, **({} if "currency" in state else already_known(state, ports))}
    known: Update = {**state, **update}
    said = []
    for name in ("income", "debts"):
        if isinstance(rate := known.get(name), dict):
            update[name] = each_month = rates.monthly(rate["amount"], rate["period"]) or Decimal(0)
            given = replies.RATE(
                amount=money(rate["amount"], currency), period=rates.PERIODS[rate["period"]].name()
            )
            said.append(Message(text=replies.CONVERTED(given=given, monthly=money(each_month, currency))))
    if (amount := known.get("amount")) is not None:
        if rules.least_amount <= amount <= rules.most_amount:
            update["amount"] = amount.quantize(smallest_coin(currency))
        else:
            least, most = money(rules.least_amount, currency), money(rules.most_amount, currency)
            update["amount"] = None
            said.append(Message(text=replies.OUT_OF_RANGE(least=least, most=most), about="amount"))
    if known.get("income") == 0:
        update["income"] = None
        said.append(Message(text=replies.NEEDS_INCOME(), about="income"))
    return update | {"said": said}


def already_known(state: Application, ports: Ports) -> Update:
    """What the request itself held, and the name that the customer goes by here if it is a full one."""
    request = state.get("request", "")
    found: Update = {}
    name = state["customer"].get("signed_name") or ports.memory.read().get("facts", {}).get("name", "")
    if " " in name.strip() or not name.isascii():
        found["full_name"] = read_name(f"name: {name}")
    for value in (field.value for field in FIELDS):
        if value.spot and (words := value.spot(request)):
            found[value.name] = value.resolve(words, state, asked=True)
    return {name: value for name, value in found.items() if value is not None and state.get(name) is None}


def confirm(state: Application) -> Update:
    if state.get("confirm") == terms(state):
        return {}
    card = summary(replies.SUMMARY(), [field.row(state) for field in FIELDS])
    return interrupt(confirmation(terms(state), replies.SHALL_I(**plan(state, state["amount"])), card))


def assess_risk(state: Application, runtime: Runtime[Ports]) -> Update:
    ports, email, amount = runtime.context, applicant(state), state["amount"]
    rules = rules_of(ports)
    past_orders = sum(order["status"] == "delivered" for order in ports.shop.orders_of(email))
    reasons = scorecard.score(scorecard.factors(state, past_orders), rules.scorecard)
    score = sum(reason["points"] for reason in reasons)
    is_low_risk = score >= rules.low_risk_score
    update: Update = {
        "score": score,
        "reasons": reasons,
        "judged_by": rules.model_dump(mode="json"),
        "needs_documents": not is_low_risk or amount > rules.documents_above,
    }
    if not is_low_risk:
        return update | {"needs_person": replies.NOT_LOW_RISK(score=score, low=rules.low_risk_score)}
    if ports.policy.review_all:
        return update | {"needs_person": ALL_ARE_REVIEWED()}
    # Claimed, not just read, so that several small applications do not get round the limit.
    allowance = Claim(f"credit:{email}", amount, rules.auto_limit, UNREVIEWED_DAYS)
    if ports.ledger.reserve(state["case"], [allowance]):
        return update | approved_by_policy(terms(state))
    return update | {"needs_person": replies.ABOVE_LIMIT(limit=money(rules.auto_limit, state["currency"]))}


def await_decision(state: Application) -> Update:
    return {} if state.get("approval") else interrupt(for_review(state))


def decide(state: Application, runtime: Runtime[Ports]) -> Update:
    if not (state["approval"] and state["approval"]["approved"]):
        return {}

    def open_line(key: str) -> str:
        return runtime.context.shop.open_credit(
            key, applicant(state), granted(state), state["currency"], int(state["months"])
        )

    try:
        return {"credit_line": act(state, runtime.context, "credit_line", terms(state), open_line)}
    except Refused as refusal:
        return refused(refusal.reason)


def notify(state: Application) -> Update:
    if "credit_line" not in state:
        text = replies.REFUSED()
        if reasons := scorecard.main_reasons(state["reasons"]):
            joined = Text(en="; ".join(r["en"] for r in reasons), zh="；".join(r["zh"] for r in reasons))
            text = sentences(text, replies.BECAUSE(reasons=joined))
        return finish("rejected", with_note(text, state), choices=[PERSON()])
    text = replies.APPROVED(id=state["credit_line"], **plan(state, granted(state)))
    if granted(state) < state["amount"]:
        text = sentences(text, replies.LOWERED(asked=money(state["amount"], state["currency"])))
    return finish("done", with_note(text, state))


def for_review(state: Application) -> Approval:
    facts: list[Row] = [(replies.SCORE(), str(state["score"]))]
    facts += [(replies.POINTS(points=reason["points"]), reason["text"]) for reason in state["reasons"]]
    facts += [field.row(state) for field in FIELDS[1:]]
    return approval(terms(state), state["needs_person"], facts, lowerable=True)


def rules_of(ports: Ports) -> Rules:
    return Rules.model_validate(ports.tuned("credit"))


def granted(state: Application) -> Decimal:
    lowered = state["approval"]["amount"] if state["approval"] else None
    return state["amount"] if lowered is None else min(lowered, state["amount"])


def plan(state: Application, amount: Decimal) -> dict[str, object]:
    currency, months = state["currency"], int(state["months"])
    each = (amount / months).quantize(smallest_coin(currency), ROUND_UP)
    return {"amount": money(amount, currency), "months": months, "each": money(each, currency)}
