"""Games as CSV and as JSON. Neither holds a secret that is still to be revealed."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.store import StoredGame
from companion.table import RefusedError, StoredGames, recorded_as, variant_of

from .wording import reworded

_FORMAT = 1
_COLUMNS = ("id", "game", "started", "ended", "status", "practice", "seat", "player", "place", "score", "won")
_IF_ANY = ("variant", "title", "note")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"\s*[=+\-@].*|[\d\s.,:/%$€£()eE+-]*\d[\s%)]*|true|false", re.IGNORECASE | re.DOTALL
)


def as_csv(games: Sequence[StoredGame], notes: Mapping[str, Sequence[str]] | None = None) -> bytes:
    """A row for each player of each game, with its `notes`. The byte order mark makes Excel read UTF-8."""
    rows, labels = [], dict[str, None]()
    for game in games:
        note = _as_text(" | ".join((notes or {}).get(game.id, ())))
        about = _about(game) | {"title": _as_text(game.digest.named.title) if game.digest.named else None}
        for seat in _seats(game):
            points = {_heading(label): n for label, n in (seat["categories"] | seat["figures"]).items()}
            labels |= dict.fromkeys(points)
            rows.append(about | seat | points | {"player": _as_text(seat["name"]), "note": note})
    text = io.StringIO()
    columns = [*_COLUMNS, *labels, *(name for name in _IF_ANY if any(row[name] for row in rows))]
    writer = csv.DictWriter(text, columns, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _heading(label: str) -> str:
    """Players name their own categories, and may call one “score”."""
    return _as_text(
        f"{label} (category)"
        if label.lower() in (*_COLUMNS, *_IF_ANY, "name", "categories", "figures")
        else label
    )


def as_json(games: Sequence[StoredGame], archive: StoredGames) -> Iterator[bytes]:
    """In pieces of one game, with its timeline, so that years of them need little memory."""
    yield f'{{"format": {_FORMAT}, "games": ['.encode()
    for index, game in enumerate(games):
        try:
            log: dict[str, Any] = {"log": [entry.model_dump() for entry in archive.public_log(game)]}
        except RefusedError as error:  # one damaged game must not cost the others
            log = {"log": [], "problem": str(error)}
        text = json.dumps(_about(game) | {"players": list(_seats(game))} | log, ensure_ascii=False)
        yield f"{',' if index else ''}\n{text}".encode()
    yield b"\n]}\n"


def _about(game: StoredGame) -> dict[str, Any]:
    result = game.digest.result
    return {
        "id": game.id,
        "game": game.game,
        "started": game.created,
        "ended": result and result.ended,
        "status": "finished" if result else "abandoned" if game.abandoned else "unfinished",
        "practice": game.practice,
        "variant": variant_of(game),
        "title": recorded_as(game).title,
    }


def _seats(game: StoredGame) -> Iterator[dict[str, Any]]:
    result = game.digest.result
    categories = reworded(game, result, result.categories) if result else {}
    figures = reworded(game, result, result.figures) if result else {}
    for seat, player in enumerate(game.players):
        yield {
            "seat": seat,
            "player": player.id,
            "name": player.name,
            "place": result and result.places[seat],
            "score": result and result.scores[seat],
            "won": result and result.places[seat] == 1,
            "categories": {label: values[seat] for label, values in categories.items()},
            "figures": {label: values[seat] for label, values in figures.items()},
        }


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_LEFT_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name
