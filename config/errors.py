class CannotRun(Exception):
    """Something that the person at the terminal must put right. It is shown as one line, with no traceback."""
