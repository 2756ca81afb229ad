"""For a shop that needs an address in its parts: asking for those that are missing, and showing them."""

from typing import Any

from agent.addresses import missing_parts, split_address
from agent.flows.messages import Row
from agent.understanding.patterns import PUNCTUATION
from agent.understanding.values import spot_address
from agent.wording import Reply, Text, listing

MAX_ADDED = 60  # characters

LABELS = {
    "street": Reply("Street", zh="街道门牌"),
    "unit": Reply("Flat or suite", zh="房间"),
    "city": Reply("City", zh="城市"),
    "region": Reply("State or province", zh="省或州"),
    "postcode": Reply("Postcode", zh="邮编"),
    "country": Reply("Country", zh="国家"),
}
ALSO_NEEDED = Reply("For {address} the carrier also needs: {parts}.", zh="地址“{address}”还缺少：{parts}。")


def missing(state: Any, address: str | None) -> list[str]:
    old = state["found"].get("address_parts")
    return missing_parts(split_address(address, old), old) if old and address else []


def question(state: Any) -> Text | None:
    names = missing(state, state.get("address"))
    return ALSO_NEEDED(address=state["address"], parts=listing(LABELS[n]() for n in names)) if names else None


def completed(state: Any, answer: str) -> str | None:
    """The address so far with this answer added, if that gives it a part which it lacked."""
    lacked = missing(state, state.get("address"))
    if not lacked or len(answer) > MAX_ADDED or "?" in answer or spot_address(answer):
        return None
    longer = f"{state['address']}, {answer.strip(PUNCTUATION)}"
    return longer if set(missing(state, longer)) < set(lacked) else None


def rows(state: Any) -> list[Row]:
    if not (old := state["found"].get("address_parts")):
        return []
    found = dict(split_address(state["address"], old))
    return [(label(), str(found[name])) for name, label in LABELS.items() if found[name]]
