"""What counts the model's calls, and says when there may be no more."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Call:
    input_tokens: int
    output_tokens: int
    seconds: float
    failed: bool


class Meter:
    """This one keeps nothing and allows everything. `config/ports.py` puts in one that stores."""

    def is_spent(self) -> bool:
        return False

    def record(self, call: Call) -> None:
        pass
