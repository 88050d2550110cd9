"""Games as CSV and as JSON. Neither holds a secret that is still to be revealed."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from companion.store import StoredGame
from companion.table import RefusedError, StoredGames, variant_of

from .wording import reworded

_FORMAT = 1
_COLUMNS = ("id", "game", "started", "ended", "status", "practice", "seat", "player", "place", "score", "won")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"\s*[=+\-@].*|[\d\s.,:/%$€£()eE+-]*\d[\s%)]*|true|false", re.IGNORECASE | re.DOTALL
)


def as_csv(games: Sequence[StoredGame]) -> bytes:
    """A row for each player of each game. The byte order mark makes Excel read it as UTF-8."""
    rows = [
        _about(game) | seat | seat["categories"] | seat["figures"] | {"player": _as_text(seat["name"])}
        for game in games
        for seat in _seats(game)
    ]
    labels = dict.fromkeys(label for row in rows for label in (*row["categories"], *row["figures"]))
    text = io.StringIO()
    columns = [*_COLUMNS, *labels, *(["variant"] if any(row["variant"] for row in rows) else [])]
    writer = csv.DictWriter(text, columns, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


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
