"""Which tests `--quick` runs, which share a process, and which begin first. Their fixtures decide."""

import sys

import pytest

DATABASE = {"db", "transactional_db", "django_db_setup"}
# By the fixture that they share, since each pytest process would start one of its own.
SHARED = ("stack", "wheel")


@pytest.fixture(scope="session")
def processes():
    """A test that starts a process asks for this, itself or through another fixture."""


def starts_processes(item):
    return not {"processes", "mortals", *SHARED}.isdisjoint(item.fixturenames)


def is_long(item):
    return starts_processes(item) or bool(item.get_closest_marker("slow"))


def is_quick(item):
    return not (is_long(item) or DATABASE & set(item.fixturenames) or item.get_closest_marker("django_db"))


def refuse_python(event, arguments):
    if event == "subprocess.Popen" and arguments[0] == sys.executable:
        pytest.fail("A test that starts a process must ask for the `processes` fixture.")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests with no process, browser or database")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes many seconds, though it starts no process")


def pytest_collection_finish(session):
    # No sooner, since xdist starts its workers from a process that collects nothing.
    if session.config.getoption("quick"):
        sys.addaudithook(refuse_python)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)
    groups = {
        item: next((name for name in SHARED if name in item.fixturenames), item.module.__name__)
        for item in items
    }
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups[item]))
    yield
    # The long groups first, or one of them would be left to run alone at the end. A file's tests stay
    # together, so that its fixtures are made once.
    long = {groups[item] for item in items if is_long(item)}
    items.sort(key=lambda item: (groups[item] != "stack", groups[item] not in long, groups[item], item.path))
