import os

import psycopg
import pytest

from config.home import Home
from config.local import preparation
from config.local.supervisor import Supervisor

pytestmark = pytest.mark.usefixtures("processes")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Says whether a start ran `prepare`, which a shell script plays here."""
    ran = tmp_path / "ran"
    (tmp_path / "chat").mkdir()
    monkeypatch.setattr(preparation, "ROOT", tmp_path)
    monkeypatch.setattr(preparation, "STILLHERE", ["/bin/sh", "-c", ': > "$RAN"; exit ${STATUS:-0}'])

    def start(database_url=os.environ["DATABASE_URL"], **env):
        ran.unlink(missing_ok=True)
        with Supervisor(Home(tmp_path / "home")) as supervisor:
            worked = preparation.prepare(
                supervisor, {"RAN": str(ran), **env}, database_url, tmp_path / "cache"
            )
        assert worked == ("STATUS" not in env)
        return ran.exists()

    return start


def test_it_runs_again_only_for_new_code_settings_or_caches(start, tmp_path):
    assert [start(), start()] == [True, False]

    (tmp_path / "chat" / "0002_more.py").touch()
    assert [start(), start()] == [True, False]

    (tmp_path / "cache" / "encoders").mkdir(parents=True)
    assert [start(), start()] == [True, False]

    assert [start(STILLHERE_DEMO="on"), start(STILLHERE_DEMO="on")] == [True, False]


def test_it_runs_again_after_it_failed(start):
    assert [start(STATUS="1"), start()] == [True, True]


def test_it_runs_again_for_a_database_with_other_migrations(start, transactional_db, settings):
    url = psycopg.conninfo.make_conninfo(
        os.environ["DATABASE_URL"], dbname=settings.DATABASES["default"]["NAME"]
    )
    assert [start(url), start(url)] == [True, False]

    with psycopg.connect(url) as connection:
        connection.execute("UPDATE django_migrations SET applied = applied - interval '1 day'")

    assert start(url)
