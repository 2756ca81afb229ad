"""Ports that give their ORM connection back after each call, so that a few serve many waiting turns."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

from agent.ports import Outage

T = TypeVar("T")


class PooledPort:
    """Wraps a port, each of whose methods is then `pooled`."""

    def __init__(self, port: object) -> None:
        self._port = port

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._port, name)
        return pooled(found) if callable(found) else found


def pooled(function: Callable[..., T]) -> Callable[..., T]:
    """It also reports a failure of our own database as an Outage, which is no step's fault."""

    def call(*args: Any, **kwargs: Any) -> T:
        try:
            return function(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            raise Outage from error
        finally:
            connection.close()

    return call
