"""Learning a ranker's weights: a conditional logit."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from agent.understanding.ranker import Features, Ranker

Choice = Sequence[tuple[Features, bool]]  # each alternative, and whether it is right

LEAST_WEIGHT = 0.1


def fit(choices: Sequence[Choice], prior: Mapping[str, float], shrinkage: float) -> Ranker:
    """The weights under which the right alternatives are likeliest, held towards the prior."""
    rows = [row for choice in choices for row in choice]
    names: dict[str, int] = {}
    columns = np.fromiter((names.setdefault(name, len(names)) for row, _ in rows for name in row), int)
    values = np.fromiter((x for row, _ in rows for x in row.values()), float)
    matrix = sparse.csr_array((values, columns, np.cumsum([0, *(len(row) for row, _ in rows)])))
    is_right = np.array([is_right for _, is_right in rows])
    lesson = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    start = np.array([prior.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        every, right = np.bincount(lesson, odds), np.bincount(lesson, odds * is_right)
        slope = matrix.T @ (odds / every[lesson] - odds * is_right / right[lesson])
        away = weights - start
        return np.log(every / right).sum() + shrinkage * away @ away, slope + 2 * shrinkage * away

    weights = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x.tolist()
    return Ranker(
        {
            name: round(x, 2)
            for name, x in zip(names, weights, strict=True)
            if abs(round(x, 2)) >= LEAST_WEIGHT
        }
    )


def save(ranker: Ranker, file: Path) -> None:
    file.write_text(json.dumps(ranker.weights, indent=0, ensure_ascii=False, sort_keys=True) + "\n", "utf-8")
