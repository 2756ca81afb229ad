"""Finding and checking ports."""

import errno
import os
import random
import secrets
import socket
from urllib.parse import SplitResult, urlsplit

from config.errors import CannotRun
from config.home import Home

LOOPBACK = "127.0.0.1"
# Below the ports that systems lend to outgoing connections, so none of those takes a restarting server's.
QUIET_PORTS = range(20_000, 32_000)


def require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotRun(f"Port {port} is already in use. Choose another with --port.") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CannotRun(f"Cannot listen on {host}, port {port}: {cause}.") from None


def is_free(port: int) -> bool:
    try:
        require_free(LOOPBACK, port)
    except CannotRun:
        return False
    return True


def free_port() -> int:
    return next(port for port in random.SystemRandom().sample(QUIET_PORTS, 200) if is_free(port))


def private_address(home: Home, server: str, template: str) -> SplitResult:
    """The server's URL, kept in the home. Its password never changes, and its port only when taken."""
    known = urlsplit(home.secret(f"{server}-url"))
    port = known.port if known.port and is_free(known.port) else free_port()
    url = template.format(password=known.password or secrets.token_hex(24), address=f"{LOOPBACK}:{port}")
    home.keep_secret(f"{server}-url", url)
    return urlsplit(url)
