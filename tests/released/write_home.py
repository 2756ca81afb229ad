"""Writes the fixture of a home. In a checkout of that release, run `python - FOLDER < write_home.py`."""

import gzip
import json
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

from config.home import cache_path
from config.local.binaries import server_programs
from tests.client import Customer
from tests.stack import Stack

ORDERS = f"""order_id,email,name,status,placed_on,delivered_on,sku,item,quantity,unit_price,currency
7001,ann@example.com,Demo Customer,delivered,{date.today()},{date.today()},HP,Headphones,1,129.00,USD
7002,bob@example.com,Demo Customer,delivered,{date.today()},{date.today()},LP,Lamp,1,80.00,USD
"""
TEACH = """
from chat.reports.models import Wording
from agent.dialogue.replies import CHANGED
from agent.dialogue.memory import NICE_TO_MEET
Wording.objects.create(reply=NICE_TO_MEET.key, en="Howdy {text}", zh="幸会")
Wording.objects.create(reply=CHANGED.key, en="Righto, changed.", zh="改好啦。")
rules = {"refund_auto_limit": "100", "return_days": 100000}
Tuning.objects.create(section="policy", values=rules, changed_by=User.objects.get())
"""

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with Stack({"STILLHERE_ENCODER": "none"}, ["--no-demo", "--workers", "1"]) as stack:
        (stack.folder / "orders.csv").write_text(ORDERS)
        stack.run("import_data", "orders", "orders.csv")
        stack.run("shell", "-c", TEACH)
        ann, bob = Customer(stack.url), Customer(stack.url)
        ann.says("my name is Ann")
        ann.requests_refund("7001")
        bob.says("Refund order 7002, it arrived broken. My email is bob@example.com")
        assert (ann.case["status"], bob.case["asking"]) == ("awaiting_approval", "confirm")
        about = {
            "note": "Demo data, under secrets that are used for nothing else.",
            "written": datetime.now(UTC).isoformat(),
            "secrets": {name: (stack.home / "secrets" / name).read_text() for name in ("keys", "secret-key")},
            "operator": stack.admin_token,
            "customers": [{"id": c.id, "headers": c.headers, "said": c.bubbles()} for c in (ann, bob)],
        }
        dump = subprocess.check_output([server_programs(cache_path()) / "pg_dump", stack.database_url])
    (folder / "home.sql.gz").write_bytes(gzip.compress(dump))
    (folder / "home.json").write_text(json.dumps(about, indent=1) + "\n")
