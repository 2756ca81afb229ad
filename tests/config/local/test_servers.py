import os
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from config.home import Home, cache_path
from config.local.servers import database_fault, start_servers
from config.local.supervisor import Supervisor

pytestmark = pytest.mark.usefixtures("processes")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Closed to other users, too long for a Unix socket, and with what an interrupted first start leaves."""
    closed = tmp_path_factory.mktemp("closed").resolve()
    closed.chmod(0o700)
    home = Home(closed / ("a long folder's name, 长 " * 6) / "home")
    (home.folder("postgres.new") / "PG_VERSION").write_text("18")
    return home


@contextmanager
def running(home, **given):
    with pytest.MonkeyPatch.context() as patch, Supervisor(home) as supervisor:
        for name in ("DATABASE_URL", "REDIS_URL"):
            patch.setenv(name, given.get(name, ""))
        yield supervisor, start_servers(supervisor, cache_path())


def query(servers, sql):
    with psycopg.connect(servers.database_url) as connection:
        return connection.execute(sql).fetchone()[0]


def test_the_servers_run_in_a_closed_home_and_leave_it_closed(home):
    with running(home) as (_, servers):
        assert query(servers, "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'") == 1
        assert query(servers, "SELECT upper('école')") == "ÉCOLE"

    assert {folder.stat().st_mode & 0o777 for folder in (home.path, home.path.parents[1])} == {0o700}


def test_the_servers_let_nobody_in_without_the_password(home):
    with running(home) as (_, servers):
        assert query(servers, "SHOW listen_addresses") == "127.0.0.1"
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(servers.database_url, password="wrong")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", urlsplit(servers.redis_url).port).ping()


def test_a_killed_postgresql_comes_back_with_its_data_even_past_a_busy_backend(home):
    with (
        running(home) as (supervisor, servers),
        psycopg.connect(servers.database_url, autocommit=True) as busy,
    ):
        busy.execute("CREATE TABLE kept AS SELECT 42")
        busy.pgconn.send_query(b"DO $$ BEGIN LOOP END LOOP; END $$")
        postgres = supervisor.parts[0]
        killed = postgres.process
        killed.kill()

        supervisor.wait_until(
            lambda: postgres.process is not killed and not database_fault(servers.database_url)
        )

        assert query(servers, "SELECT * FROM kept") == 42
        busy.close()


def test_a_stale_pid_file_and_a_port_taken_meanwhile_do_not_stop_a_start(home):
    with running(home) as (_, before):
        pass
    (home.path / "postgres" / "postmaster.pid").write_text("")

    with socket.create_server(("127.0.0.1", urlsplit(before.database_url).port)), running(home) as (_, after):
        assert query(after, "SELECT 1") == 1

    assert after.database_url != before.database_url
    assert after.redis_url == before.redis_url


@pytest.mark.parametrize(("name", "started"), [("DATABASE_URL", "valkey"), ("REDIS_URL", "postgres")])
def test_a_server_that_is_given_is_not_started(home, name, started):
    url = os.environ[name]

    with running(home, **{name: url}) as (supervisor, servers):
        assert [part.role for part in supervisor.parts] == [started]
        assert url in servers
