class CannotRun(Exception):
    """Something for the person at the terminal to put right, shown as one line, with no traceback."""


class Fault(Exception):
    """What `stillhere doctor` has found wrong, and the cure."""

    def __init__(self, what: str, cure: str) -> None:
        super().__init__(what)
        self.cure = cure
