"""A real IMAP server of the test's own, and a wire to it that can be cut."""

import getpass
import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from imapclient import IMAPClient

from config.local.addresses import free_port
from tests.waiting import wait_for

USER, PASSWORD = "help@shop.example.com", "pa/ss@word"
CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:{folder}/mail
first_valid_uid = 1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


class Dovecot:
    def __init__(self, port):
        self.port = port

    def url(self, port=None):
        return f"imap://help%40shop.example.com:pa%2Fss%40word@127.0.0.1:{port or self.port}"

    @contextmanager
    def client(self):
        with IMAPClient("127.0.0.1", self.port, ssl=False) as client:
            client.login(USER, PASSWORD)
            client.select_folder("INBOX")
            yield client

    def deliver(self, mail, at=None):
        with self.client() as client:
            client.append("INBOX", mail.as_bytes(), msg_time=at)

    def unread(self):
        with self.client() as client:
            return len(client.search("UNSEEN"))


@contextmanager
def dovecot():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need Dovecot 2.3. On Debian: apt-get install dovecot-imapd"
    user = "nobody" if os.getuid() == 0 else getpass.getuser()  # it refuses to keep mail as root
    group, port = grp.getgrgid(pwd.getpwnam(user).pw_gid).gr_name, free_port()
    with tempfile.TemporaryDirectory(prefix="dovecot-", dir="/tmp", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", user)
        (folder / "conf").write_text(
            CONFIGURATION.format(folder=folder, user=user, group=group, port=port, password=PASSWORD)
        )
        with subprocess.Popen([program, "-F", "-c", folder / "conf"]) as server:
            try:
                wait_for(lambda: server.poll() is not None or _answers(port), "Dovecot")
                yield Dovecot(port)
            finally:
                server.terminate()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Wire(ThreadingTCPServer):
    """Passes bytes both ways, until the client sends the first of `cut_at`. That is then crossed off."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.to, self.port, self.cut_at = port, self.server_address[1], []
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Relay(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.to)) as far, suppress(OSError):
            Thread(target=self.answers, args=[far], daemon=True).start()
            while sent := self.request.recv(65536):
                if self.server.cut_at and self.server.cut_at[0] in sent:
                    del self.server.cut_at[0]
                    break
                far.sendall(sent)
            far.shutdown(socket.SHUT_RDWR)

    def answers(self, far):
        with suppress(OSError):
            while answer := far.recv(65536):
                self.request.sendall(answer)
