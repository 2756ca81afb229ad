"""Adds a fixture of paused cases: `bin/test tests/chat/paused/write.py`. Keep the earlier ones."""

import json
from datetime import date
from itertools import count
from pathlib import Path

from chat.upkeep.storage import backups
from tests.chat.applicant import Applicant
from tests.chat.paused import places

FIXTURES = Path(__file__).with_name("fixtures")


def test_write(deploy, operator, settings, tmp_path):
    settings.MEDIA_ROOT, numbers, customers = tmp_path, count(5001), []
    places.stock()
    for flow, (_, waits) in places.FLOWS.items():
        customers += [(places.paused(flow, place, order := str(next(numbers))), order) for place in waits]
    for module in places.CREDIT_MODULES:
        deploy(module)
        customers += [(Applicant().goes_as_far_as(place), "") for place in places.CREDIT]

    name, _ = backups.back_up([str(FIXTURES)])
    stem = FIXTURES / str(date.today())
    (FIXTURES / name).rename(stem.with_suffix(".backup"))
    about = {
        "note": "Demo data, under a key that is used for nothing else.",
        "keys": settings.STILLHERE_KEY_FILE.read_text().split(),
        "operator": operator.token,
        "customers": [{"id": each.id, "headers": each.headers, "order": order} for each, order in customers],
    }
    stem.with_suffix(".json").write_text(json.dumps(about, indent=1) + "\n")
    assert all(customer.case["current_step"] for customer, _ in customers)
