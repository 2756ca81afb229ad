import time


def wait_for(condition, what, timeout=60):
    """Return the condition's first true value. The time-out only ends a test that has already failed."""
    began = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - began) > timeout:
            raise AssertionError(f"Gave up waiting for {what}")
        time.sleep(min(0.02 + waited / 4, 0.1))  # looking takes CPU from what is waited for
    return value
