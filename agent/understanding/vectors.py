"""The examples' vectors, kept so that adding an example does not mean encoding all of them again."""

import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from agent.understanding.encoder import Encoder

MANY = 1000  # examples, which take long enough to deserve a progress bar


def encode_once(texts: Sequence[str], encoder: Encoder, cache: Path) -> np.ndarray:
    file = cache / "classifiers" / f"{encoder.fingerprint}.sqlite3"
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        return _encode_missing(texts, encoder, file)
    except sqlite3.DatabaseError:  # damaged, and it holds nothing that cannot be made again
        file.unlink(missing_ok=True)
        return _encode_missing(texts, encoder, file)


def _encode_missing(texts: Sequence[str], encoder: Encoder, file: Path) -> np.ndarray:
    with closing(sqlite3.connect(file, timeout=60)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        known = dict(database.execute("SELECT text, vector FROM vectors"))
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        new = {text: row.tobytes() for text, row in zip(missing, _encode(missing, encoder), strict=True)}
        with database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
    known |= new
    return np.array([np.frombuffer(known[text], np.float32) for text in texts])


def _encode(texts: Sequence[str], encoder: Encoder) -> list[np.ndarray]:
    """On every core, but each text alone: in a batch, its vector would depend on its neighbours."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        rows = threads.map(lambda text: encoder.encode([text])[0], texts)
        return list(tqdm(rows, "Learning the examples", len(texts), disable=len(texts) < MANY or None))
