import subprocess
from pathlib import Path


def test_the_quick_command_runs_plain_tests_and_leaves_out_this_one(processes):
    command = [
        "bin/test",
        "--quick",
        "-v",
        "tests/test_tiers.py",
        "tests/agent/understanding/test_choices.py",
    ]

    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "test_items_as_an_answer" in done.stdout and "leaves_out_this_one" not in done.stdout
