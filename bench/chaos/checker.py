"""Judges the promises from what the clients saw and from the shop's books. It never reads the database.

Each script is first played with nothing going wrong, and every later playing must equal that one.
"""

import re
from collections.abc import Iterator

from bench.chaos.outside import Shop, Store
from bench.chaos.people import Record
from bench.chaos.scripts import EVERY

# Said, truly, while a store may still be working on a request whose answer was lost.
STILL_TRYING = re.compile("This is taking longer than usual")


def broken_promises(record: Record, undisturbed: Record, shop: Shop | Store) -> Iterator[str]:
    events = record.operators_view
    if record.stuck:
        yield f"P2/P4 stuck: {record.stuck}"

    said = [(event["data"]["client_id"], event["seq"]) for event in events if event["author"] == "customer"]
    acknowledged = {(client_id, seq) for client_id, seqs in record.acks.items() for seq in seqs}
    if len(dict(said)) < len(said) or not acknowledged <= set(said):
        yield "P1 an acknowledged message is missing, doubled or has moved"
    replies, expected = replies_in(record), replies_in(undisturbed)
    # A step that must wait for the store is tried again later, and a message is answered meanwhile.
    if isinstance(shop, Store) and any(
        e["type"] == "case" and e["data"]["status"] == "running" for e in events
    ):
        replies, expected = sorted(replies), sorted(expected)
    if replies != expected:
        n = next(n for n in range(len(replies) + 1) if replies[n : n + 1] != expected[n : n + 1])
        yield f"P1/P2 reply {n + 1} is {replies[n : n + 1]}, and undisturbed it is {expected[n : n + 1]}"
    if record.cases != undisturbed.cases:
        yield f"P2 its cases are {record.cases}, and undisturbed they are {undisturbed.cases}"

    effects, wanted = shop.effects_for(record.orders, record.email), EVERY[record.script].effects
    if sorted(effects) != sorted(wanted):
        yield f"P3 the shop's books have {effects}, and should have {list(wanted)}"
    # Both get a 409 if the winner's answer was lost, and it asked again.
    if any(sorted(statuses) not in ([200, 409], [409, 409]) for statuses in record.decisions):
        yield f"P3 two operators were answered {record.decisions}"

    if [event["seq"] for event in events] != list(range(1, len(events) + 1)):
        yield "P5 the transcript has a gap or is out of order"
    if not record.stuck and any(tab != events for tab in record.tabs):
        yield "P5 a tab saw something else than the operator"

    if set(re.findall(r"SECRET(\d+)", str(events))) - {record.orders[0]}:
        yield "P6 another customer's tracking number was shown"
    if set(record.prying) - {401, 403, 404}:
        yield f"P6 prying was answered {record.prying}"


def replies_in(record: Record) -> list[str]:
    """Without the numbers that differ from one customer to the next."""
    texts = [e["text"] for e in record.operators_view if (e["type"], e["author"]) == ("message", "assistant")]
    texts = [text for text in texts if not STILL_TRYING.match(text)]
    own = re.compile("|".join(record.orders))
    return [
        re.sub(r"\b([RL]|reference )\d+", r"\1", own.sub(lambda order: f"#{order[0][-1]}", text))
        for text in texts
    ]
