"""Which way of playing a stored game was."""

import functools
import json

from companion.games import GAMES, AnyGame, parse
from companion.store import StoredGame

from .guard import unless_broken


def variant_of(stored: StoredGame) -> str | None:
    game = GAMES.get(stored.game)
    return _variant(game, json.dumps(stored.digest.options)) if game else None


@functools.lru_cache(256)
def _variant(game: AnyGame, options: str) -> str | None:
    return unless_broken(game, lambda: game.variant(parse(game.options_model, json.loads(options))), None)
