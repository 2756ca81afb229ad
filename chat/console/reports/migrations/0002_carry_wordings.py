"""An owner's wording is kept under a hash of the reply's texts, so it follows a reply whose texts changed."""

from typing import Any

from django.db import migrations

CARRIED = {
    "3aa6d95c83d05e0e": "eba2366cd7f01c39",  # Got it, I've changed that
    "d6c72f9f38ef57fe": "a85985f162c9a118",  # I have no figures for …
    "182fd61fe76b38f6": "fd29998ed1e8f1d9",  # There have been too many codes
    "78eb33d48eab55eb": "3ecbf9148cd19f23",  # Order … hasn't shipped yet
    "13899a79c99ae3b9": "176e5a9fba7265c3",  # I need this to go on
    "9297275f3d84145a": "35435c0fc42b6008",  # Revenue is after discounts
}


def carry(apps: Any, schema_editor: Any) -> None:
    wordings = apps.get_model("reports", "Wording").objects
    for old, new in CARRIED.items():
        if not wordings.filter(reply=new).exists():
            wordings.filter(reply=old).update(reply=new)


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial")]
    operations = [migrations.RunPython(carry, migrations.RunPython.noop)]
