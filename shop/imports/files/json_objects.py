"""JSON and JSON Lines, streamed by ijson. Rows may lie at any depth: {"data": {"orders": [...]}}."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import ijson
from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.source import Cell, RawRow, Source
from shop.imports.problems import Problem, Rejected

# What Python and pandas write for a missing number, a byte-order mark, and a fence from Markdown.
NOT_JSON = re.compile(r'(?<!\\)(?P<key>": ?)NaN(?=\s*[,}])|^\ufeff|^```\w*$')
EVENTS_SEARCHED = 200_000  # for the places at which rows begin
MOST_PLACES = 200

Place = tuple[str | None, ...]  # the keys that lead to a value, with None for each array


class Event(NamedTuple):
    line: int
    start: int  # of the piece of text that it came in
    end: int
    place: Place
    kind: str
    value: Any


def sources(path: Path, encoding: str) -> list[Source]:
    """One for each place that holds objects. The right one is that at which a header appears."""
    found: dict[Place, list[tuple[int, list[str]]]] = {}
    for event in islice(_events(path, encoding), EVENTS_SEARCHED):
        if event.kind == "start_map" and len(found) < MOST_PLACES:
            found.setdefault(event.place, []).append((event.line, []))
        elif event.kind == "map_key" and event.place in found:
            found[event.place][-1][1].append(event.value)
    return [
        Source(
            f"JSON, {encoding}",
            partial(_rows, path, encoding, place, set(objects[0][1])),
            first_rows=[RawRow(line, (), tuple(keys)) for line, keys in objects[:30]],
        )
        for place, objects in found.items()
    ]


def _events(path: Path, encoding: str) -> Iterator[Event]:
    """The parser is fed a line at a time, since it does not say where it is."""
    parsed = ijson.sendable_list()
    parser = ijson.basic_parse_coro(parsed, multiple_values=True, allow_comments=True)
    place: Place = ()
    line, offset, last_event = 1, 0, 0
    try:
        with path.open(encoding=encoding) as file:
            for text in iter(partial(file.readline, 65536), ""):
                parser.send(NOT_JSON.sub(_as_json, text).encode())
                offset += len(text)
                _check_length(offset - last_event - 65536, line)
                for kind, value in parsed:
                    if kind in ("map_key", "end_map", "end_array"):
                        place = place[:-1]
                    yield Event(line, offset - len(text), last_event := offset, place, kind, value)
                    if kind in ("map_key", "start_map", "start_array"):
                        place += (value if kind == "map_key" else None,)
                    if len(place) > limits.JSON_DEPTH:
                        raise RecursionError
                parsed.clear()
                line += text.endswith("\n")
        if place:
            raise Rejected(Problem(_("the file ends before its JSON does."), line))
        parser.close()
    except ijson.JSONError as error:
        reason = str(error).partition("\n")[0][:100]
        raise Rejected(Problem(_("this is not valid JSON: %s") % reason, line)) from None
    except (RecursionError, ArithmeticError, ValueError):
        raise Rejected(
            Problem(_("the JSON is nested too deeply, or a value cannot be read."), line)
        ) from None


def _as_json(match: re.Match[str]) -> str:
    return f"{match['key']}null" if match["key"] else " "


def _check_length(characters: int, line: int) -> None:
    if characters > limits.ROW_CHARACTERS:
        raise Rejected(Problem(_("the row has more than %s characters.") % limits.ROW_CHARACTERS, line))


def _rows(path: Path, encoding: str, place: Place, keys: set[str]) -> Iterator[RawRow]:
    """Also those of other lists that look the same, as in {"shipping": [...], "returns": [...]}."""
    places = {place}
    events = _events(path, encoding)
    for start in events:
        if len(start.place) != len(place) or start.kind.startswith(("end", "map")):
            continue
        if start.kind == "start_map":
            row = _object(start, events)
            if start.place in places or 3 * len(keys & row.keys()) >= 2 * len(keys | row.keys()):
                places |= {start.place} if None in start.place else set()
                cells = dict(_cells(row))
                yield RawRow(start.line, list(cells.values()), tuple(cells))
        elif start.place in places:
            raise Rejected(Problem(_("each row must be a JSON object."), start.line))


def _object(start: Event, events: Iterator[Event]) -> dict[str, Any]:
    builder = ijson.ObjectBuilder()
    builder.event(start.kind, None)
    for event in events:
        _check_length(event.end - start.start, start.line)
        builder.event(event.kind, event.value)
        if event.kind == "end_map" and event.place == start.place:
            break
    return dict(builder.value)


def _cells(row: dict[str, Any]) -> Iterator[tuple[str, Cell]]:
    for name, value in row.items():
        if isinstance(value, dict) and name.lower() in ("attributes", "options"):
            yield from ((f"option {key}" if key in row else key, _cell(v)) for key, v in value.items())
        else:
            yield name, _cell(value)


def _cell(value: Any) -> Cell:
    match value:
        case str() | Decimal():
            return value
        case bool() | None:
            return "" if value is None else json.dumps(value)
        case int():
            return Decimal(value)
        case {"rendered": inner} | {"text": inner} | {"src": inner}:  # WordPress, schema.org, an image
            return _cell(inner)
    parts = value.values() if isinstance(value, dict) else value
    return ", ".join(str(cell) for cell in map(_cell, parts) if cell != "")
