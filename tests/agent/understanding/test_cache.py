from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.understanding.cache import make_once


def test_many_ask_and_one_makes(tmp_path):
    made = []

    def fill(draft):
        made.append((draft / "file").write_text("whole"))

    def read(_):
        return (make_once(tmp_path / "thing", fill) / "file").read_text()

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(read, range(8))) == {"whole"}
    assert len(made) == 1


def test_a_failure_leaves_nothing_half_made(tmp_path):
    def fill(draft):
        (draft / "file").write_text("ha")
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        make_once(tmp_path / "thing", fill)

    assert not list(tmp_path.rglob("file"))


def test_what_a_killed_process_left_is_thrown_away(tmp_path):
    (tmp_path / "thing.draft").mkdir()
    (tmp_path / "thing.draft/old").touch()

    folder = make_once(tmp_path / "thing", lambda draft: (draft / "new").touch())

    assert [file.name for file in folder.iterdir()] == ["new"]
