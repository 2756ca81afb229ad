"""What the cache still holds of an example after it is deleted: its text, and its words in a lexicon."""

import json
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from agent.understanding.features import Lexicon, normalise


def remove_traces(examples: Sequence[str], cache: Path) -> None:
    texts = [text for text in map(normalise, examples) if text]
    if not texts:
        return
    for file in cache.glob("classifiers/*.sqlite3"):
        with (
            suppress(sqlite3.DatabaseError),
            closing(sqlite3.connect(file, timeout=60)) as database,
            database,
        ):
            database.execute("PRAGMA secure_delete = on")
            database.executemany("DELETE FROM vectors WHERE text = ?", [(text,) for text in texts])
    for about in cache.glob("classifiers/*/about.json"):
        known = json.loads(about.read_text())["counts"].keys()
        if any(Lexicon.of([text]).counts.keys() <= known for text in texts):
            shutil.rmtree(about.parent, ignore_errors=True)  # it is learnt again if it is needed
