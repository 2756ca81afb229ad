"""Kernel ridge regression from examples to intents.

It is chosen for two properties. Far from every example all scores fall to zero, so the classifier can
tell that it does not know. And one matrix inverse also gives the scores that each example would get
had it been left out, which say how far a score can be trusted.
"""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse, special

from agent.understanding.features import Lexicon, closeness, project
from agent.understanding.weights import Weights

MEANING_SHARE = 0.7  # of the likeness of two messages; the rest is for their words
RIDGE = 0.05
SHRINKAGE = 10
SMALL = 0.25  # an intent with less than this share of the average number of examples is boosted
MAX_BOOST = 4
TEMPERATURES = np.geomspace(0.05, 0.25, 30)
ROWS_AT_ONCE = 500


def train(texts: Sequence[str], intents: Sequence[str], vectors: np.ndarray) -> Weights:
    names = sorted(set(intents))
    labels = np.array([names.index(intent) for intent in intents])
    lexicon = Lexicon.of(texts)
    words = _term_matrix(lexicon, texts)
    centre, projection = _whitening(vectors, labels)
    meanings = project(vectors, centre, projection)
    share = MEANING_SHARE if vectors.size else 0.0

    targets = _targets(labels)
    coefficients, left_out = _solve(_likeness(words, meanings, share), targets)
    return Weights(
        intents=names,
        lexicon=lexicon,
        temperature=_temperature(left_out, labels),
        by_term=(1 - share) * (words.T @ coefficients),
        by_example=share * coefficients,
        meanings=meanings,
        centre=centre,
        projection=projection,
    )


def _term_matrix(lexicon: Lexicon, texts: Sequence[str]) -> sparse.csr_array:
    columns, values = zip(*map(lexicon.vector, texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    entries = (np.concatenate(values).astype(np.float32), np.concatenate(columns).astype(int), starts)
    return sparse.csr_array(entries, shape=(len(texts), len(lexicon.counts)))


def _whitening(vectors: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Play down what varies within an intent, such as the product, the tone and the language."""
    # Both estimates are shrunk, so that they do no harm when there are only a few examples.
    centre = vectors.sum(axis=0) / (len(vectors) + SHRINKAGE)
    means = np.array([vectors[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    spread = vectors - means[labels]
    variances, directions = np.linalg.eigh(spread.T @ spread / len(spread))
    floor = SHRINKAGE * variances.sum() / max(len(variances), 1) + 1e-4
    return centre, directions / np.sqrt(variances + floor)


def _targets(labels: np.ndarray) -> np.ndarray:
    """A flow with eight examples must be heard beside an intent with hundreds."""
    sizes = np.bincount(labels)
    boost = np.clip(SMALL * sizes.mean() / sizes, 1, MAX_BOOST)
    return np.diag(boost).astype(np.float32)[labels]


def _likeness(words: sparse.csr_array, meanings: np.ndarray, share: float) -> np.ndarray:
    likeness = np.empty((len(meanings), len(meanings)), np.float32)
    by_term = words.T.tocsr()
    for start in range(0, len(meanings), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        likeness[rows] = share * closeness(meanings[rows] @ meanings.T)
        likeness[rows] += (1 - share) * (words[rows] @ by_term).toarray()
    return likeness


def _solve(likeness: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients, and each example's scores had it been left out. Overwrites `likeness`."""
    likeness[np.diag_indices_from(likeness)] += RIDGE
    # The transpose is the same matrix in the order that LAPACK can work on in place.
    factor = linalg.cholesky(likeness.T, lower=True, overwrite_a=True, check_finite=False)
    coefficients = linalg.cho_solve((factor, True), targets, check_finite=False)
    inverse, _ = linalg.lapack.strtri(factor, lower=True, overwrite_c=True)
    diagonal = np.einsum("ij,ij->j", inverse, inverse)
    return coefficients, targets - coefficients / diagonal[:, None]


def _temperature(left_out: np.ndarray, labels: np.ndarray) -> float:
    def likelihood(temperature: float) -> float:
        return special.log_softmax(left_out / temperature, axis=1)[np.arange(len(labels)), labels].sum()

    return float(max(TEMPERATURES, key=likelihood))
