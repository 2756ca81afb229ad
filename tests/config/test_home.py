import secrets
import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from config.home import Home


def test_starts_that_race_to_make_a_secret_all_get_the_same_one(tmp_path):
    home = Home(tmp_path / "home")
    all_are_making = Barrier(8)

    def make():
        all_are_making.wait()
        return secrets.token_hex()

    with ThreadPoolExecutor(8) as pool:
        made = set(pool.map(lambda _: home.secret_made_once("keys", make), range(8)))

    assert made == {home.secret("keys")}
    assert [path.name for path in home.folder("secrets").iterdir()] == ["keys"]


def test_a_secret_is_for_its_owner_only(tmp_path):
    home = Home(tmp_path / "home")

    home.secret_made_once("keys", secrets.token_hex)

    paths = [home.path, home.path / "secrets", home.path / "secrets" / "keys"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o700, 0o600]
