import subprocess
import sys
from importlib import import_module

import pytest

from config.moved import MOVED, new_name


@pytest.mark.parametrize("old", [*MOVED, "chat.team.models", "chat.storage.management.commands.backup"])
def test_an_old_name_is_the_same_module(old):
    package, _, last = old.rpartition(".")
    names = {}
    exec(f"from {package} import {last} as module", names)

    assert names["module"] is import_module(old) is import_module(new_name(old))
    assert names["module"].__spec__.name == new_name(old)


def test_a_name_that_never_was_is_not_found():
    with pytest.raises(ModuleNotFoundError):
        import_module("chat.team.nothing")


@pytest.mark.parametrize("how", [["-c", "from chat.compression import pack"], ["-m", "chat.compression"]])
@pytest.mark.usefixtures("processes")
def test_a_script_needs_no_settings_for_an_old_name(how):
    subprocess.run([sys.executable, *how], check=True)
