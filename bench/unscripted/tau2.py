"""The retail tasks of tau2-bench as situations."""

import json
import re
from dataclasses import replace
from pathlib import Path

from bench.retail import states, tasks
from bench.retail.tasks import Record, Task
from bench.unscripted.outcomes import Change, Outcome, add_effect
from bench.unscripted.situations import Shop, Situation, states_of

# Their right end hangs on payment methods, item ids, dates, or a rule that only tau2's shop has.
LEFT_OUT = {10, 19, 21, 31, 50, 59, 63, 82, 91, 107}
# tau2's shop cannot remove an item, so it expects these customers' second wish. Here their first is right.
REMOVALS = {
    28: ("#W2575533", ["Garden Hose"]),
    34: ("#W1845024", ["Mechanical Keyboard", "Headphones", "Office Chair"]),
    37: ("#W9348897", ["Action Camera"]),
    66: ("#W3361211", ["Luggage Set"]),
    76: ("#W8367380", ["Fleece Jacket"]),
    81: ("#W9722559", ["Portable Charger", "Fleece Jacket", "Running Shoes"]),
    98: ("#W8855135", ["Skateboard"]),
    99: ("#W8855135", ["Skateboard"]),
}
ASIDE = (
    "Money always goes back the way it came, and that suits you: pass over any wish about payment methods. "
    "If you ask for a figure and do not get it, go on without it."
)


class TaskInOneCatalogue(Task):
    """Its customer can ask about products, so it must not have copies of them."""

    def sku(self, item_id: str) -> str:
        return item_id


def read(folder: Path) -> list[Situation]:
    data, every = tasks.read(folder)
    scenarios = {
        int(one["id"]): one["user_scenario"] for one in json.loads((folder / "tasks.json").read_text())
    }
    shop = Shop("tau2", "USD", tasks.product_rows(data, []), [])
    return [
        _situation(TaskInOneCatalogue(**vars(task)), scenarios[task.id]["instructions"], data, shop)
        for task in every
        if task.offered and not task.not_offered and task.id not in LEFT_OUT
    ]


def _situation(task: Task, told: Record, data: Record, shop: Shop) -> Situation:
    rows = tasks.order_rows(data | {"orders": {}}, [task])
    tracking = {
        task.number(id): parcel["tracking_id"][0]
        for id, order in task.orders.items()
        for parcel in order["fulfillments"]
    }
    goal = (
        f"{told['task_instructions'].lstrip('. ')} {told['reason_for_call'].lstrip('. ')} "
        f"You live at {tasks.address_line(task.user['address'])}. {ASIDE}"
    )
    return Situation(
        id=f"t{task.id}",
        source="tau2",
        shop=shop,
        topic=", ".join(sorted({action["name"] for action in task.offered})),
        language="en",
        goal=re.sub(r"(?<!\d)\d{7}(?!\d)", lambda number: task.number(number[0]), goal.strip()),
        email=task.email,
        signed_in=task.id % 4 == 0,
        rows=[row | {"tracking": tracking.get(row["order_id"], "")} for row in rows],
        acceptable=[_outcome(task, rows)],
    )


def _outcome(task: Task, rows: list[Record]) -> Outcome:
    order_id, names = REMOVALS.get(task.id, (None, []))
    task = replace(task, actions=[action for action in task.actions if action["order_id"] != order_id])
    before, outcome = states_of(rows), Outcome()
    for number, after in states.expected(task).orders.items():
        outcome.changes[number] = Change.between(before[number], after)
    for action in task.actions:
        if "zip" in action:
            parts = [action[part] for part in ("address1", "address2", "city", "zip")]
            outcome.changes[task.number(action["order_id"])].address = parts
    if order_id:
        prices = {
            item["item_id"]: item["price"] for item in task.orders[order_id]["items"] if item["name"] in names
        }
        number = task.number(order_id)
        add_effect(outcome.changes[number], "remove", " ".join(prices), before[number], prices)
    return outcome
