class CannotRun(Exception):
    """Something for the person at the terminal to put right, shown as one line, with no traceback."""
