import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import TypeVar

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.problems import Problem, Rejected, quoted

T = TypeVar("T")


def grouped(pairs: Iterable[tuple[str, T]]) -> Iterator[list[T]]:
    """The items of each key, in the order in which the keys first appear.

    They wait in a temporary SQLite file, which sorts any number of them in a few megabytes.
    """
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE item (key TEXT, value BLOB)")
        spool.executemany(
            "INSERT INTO item VALUES (?, ?)", ((key, pickle.dumps(item)) for key, item in pairs)
        )
        spool.execute("CREATE INDEX by_key ON item (key)")
        rows = spool.execute(
            "SELECT key, value FROM (SELECT key, min(rowid) AS first FROM item GROUP BY key)"
            " JOIN item USING (key) ORDER BY first, item.rowid"
        )
        for key, group in groupby(rows, itemgetter(0)):
            items = [pickle.loads(value) for _key, value in islice(group, limits.ROWS_IN_GROUP + 1)]
            if len(items) > limits.ROWS_IN_GROUP:
                message = _("%(key)s has more than %(limit)s rows.")
                raise Rejected(Problem(message % {"key": quoted(key), "limit": limits.ROWS_IN_GROUP}))
            yield items
