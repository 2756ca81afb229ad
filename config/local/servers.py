"""PostgreSQL and Valkey: the ones that the environment names, or else private ones."""

import os
from pathlib import Path
from typing import NamedTuple

import psycopg
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.errors import CannotRun

from .binaries import server_programs
from .postgres import postgres
from .supervisor import Supervisor
from .valkey import valkey


class Servers(NamedTuple):
    database_url: str
    redis_url: str


def start_servers(supervisor: Supervisor, cache: Path, connections: int = 200) -> Servers:
    database_url, redis_url = given("DATABASE_URL"), given("REDIS_URL")
    if fault := (database_url and database_fault(database_url)) or (redis_url and valkey_fault(redis_url)):
        raise CannotRun(fault)

    parts = []
    if not database_url:
        part, database_url = postgres(supervisor.home, server_programs(cache), connections)
        parts.append(part)
    if not redis_url:
        part, redis_url = valkey(supervisor.home, server_programs(cache))
        parts.append(part)
    supervisor.facts |= {"database_url": database_url, "redis_url": redis_url}
    supervisor.start(*parts)
    supervisor.wait_until(lambda: not (database_fault(database_url) or valkey_fault(redis_url)))
    return Servers(database_url, redis_url)


def given(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def database_fault(url: str) -> str | None:
    try:
        psycopg.connect(url, connect_timeout=5).close()
    except psycopg.ProgrammingError:
        # libpq's own words would quote the URL, password and all.
        return "DATABASE_URL is not a URL that PostgreSQL understands."
    except psycopg.Error as error:
        return f"Cannot reach the PostgreSQL database (DATABASE_URL): {str(error).splitlines()[0]}"
    return None


def valkey_fault(url: str) -> str | None:
    try:
        with redis.Redis.from_url(
            url, socket_connect_timeout=5, socket_timeout=5, retry=Retry(NoBackoff(), 0)
        ) as client:
            client.ping()
    except redis.RedisError as error:
        return f"Cannot reach Valkey or Redis (REDIS_URL): {error}"
    return None
