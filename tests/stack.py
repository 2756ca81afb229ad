import json
import os
import re
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path

from config.home import Home
from config.local import record
from config.local.addresses import free_port
from config.local.product import STILLHERE, is_ready
from tests.environment import without_settings
from tests.waiting import wait_for


class Stack:
    """The real `stillhere up`, in a temporary home, on a free port, with private servers of its own.

    with Stack(env={"STILLHERE_REFUND_AUTO_LIMIT": "0"}, args=["--workers", "1"]) as stack: ...
    """

    def __init__(self, env=None, args=(), *, home_name="home", program=STILLHERE):
        self._scratch = tempfile.TemporaryDirectory(prefix="stillhere-stack-")
        self.folder = Path(self._scratch.name).resolve()
        self.home = self.folder / home_name
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.args = list(args)
        self.program = program
        inherited = without_settings(os.environ)
        for name in ("DATABASE_URL", "REDIS_URL"):
            inherited.pop(name, None)
        self.env = {**inherited, "STILLHERE_HOME": str(self.home), **(env or {})}
        self.admin_password = None
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    @property
    def identity_secret(self):
        return self.env["STILLHERE_IDENTITY_SECRET"]

    @property
    def output(self):
        """What the latest `up` has printed."""
        return (self.folder / "output").read_text()

    def logs(self):
        return "\n".join(f"--- {log.name}\n{log.read_text()}" for log in sorted(self.home.glob("logs/*")))

    def launch(self):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.program, "up", "--port", str(self.port), *self.args],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def start(self):
        self.launch()
        # The very first start on a machine downloads the servers and the encoder.
        self._wait_for(lambda: "Press Ctrl-C" in self.output, "`up` to be ready", timeout=900)
        if shown := re.search(r"Password: (\S+)", self.output):
            self.admin_password = shown[1]
        return self

    def wait_ready(self):
        self._wait_for(lambda: is_ready(self.url), "/readyz", timeout=120)

    def stop(self):
        """Stop it and keep the home, so that it can be started again."""
        if self.process:
            self.process.terminate()
            self.process.wait(60)

    def close(self):
        self.stop()
        self._scratch.cleanup()

    def run(self, *command, input=None, check=True):
        """Run `stillhere COMMAND` beside it, and return the finished process."""
        done = subprocess.run(
            [*self.program, *map(str, command)],
            cwd=self.folder,
            env=self.env,
            input=input or "",
            capture_output=True,
            text=True,
        )
        assert not (check and done.returncode), f"stillhere {command} failed:\n{done.stdout}{done.stderr}"
        return done

    @property
    def database_url(self):
        return record.running(Home(self.home))["database_url"]

    @cached_property
    def admin_token(self):
        return self.run("token", "admin").stdout.strip()

    def status(self):
        return json.loads(self.run("status", "--json").stdout)

    def pids(self, role):
        """The live pids, as `status` gives them, but cheap enough to poll."""
        processes = record.running(Home(self.home)).get("processes", [])
        return [process["pid"] for process in processes if process["role"] == role]

    def _wait_for(self, condition, what, timeout):
        try:
            wait_for(lambda: self.process.poll() is not None or condition(), what, timeout)
            assert self.process.poll() is None, "`up` ended"
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.output}\n{self.logs()}") from None
