import time


def wait_for(condition, what, timeout=60):
    """Return the condition's first true value. The time-out only ends a test that has already failed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return value
