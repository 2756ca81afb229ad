"""What is learnt from the examples, as plain arrays and JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from agent.understanding.features import Lexicon, closeness, project

ARRAYS = ("by_term", "by_example", "meanings", "centre", "projection")


@dataclass(frozen=True)
class Weights:
    intents: list[str]
    lexicon: Lexicon
    temperature: float  # turns scores into chances
    by_term: np.ndarray  # terms × intents
    by_example: np.ndarray  # examples × intents
    meanings: np.ndarray  # examples × dimensions, projected; with no encoder there are no dimensions
    centre: np.ndarray
    projection: np.ndarray

    def scores(self, text: str, vector: np.ndarray) -> np.ndarray:
        """For each intent, about 1 if the text is like its examples and about 0 if not."""
        columns, values = self.lexicon.vector(text)
        cosines = self.meanings @ project(vector, self.centre, self.projection)
        return np.array(values) @ self.by_term[columns] + closeness(cosines) @ self.by_example

    def save(self, folder: Path) -> None:
        about = {"intents": self.intents, "temperature": self.temperature, "counts": self.lexicon.counts}
        (folder / "about.json").write_text(json.dumps(about))
        np.savez(folder / "arrays.npz", **{name: getattr(self, name) for name in ARRAYS})

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        # A message's products are too small to share out, and BLAS's idle threads would spin.
        threadpool_limits(1, "blas")
        about = json.loads((folder / "about.json").read_text())
        with (folder / "arrays.npz").open("rb") as file:
            arrays = dict(np.load(file, allow_pickle=False))
        lexicon = Lexicon(about["counts"], len(arrays["by_example"]))
        return cls(about["intents"], lexicon, about["temperature"], **arrays)
