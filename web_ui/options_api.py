"""The part of the API that keeps a game's options in a file that a person could type."""

import io
import re

from flask import Blueprint, Response, request, send_file
from pydantic import BaseModel, JsonValue
from werkzeug.exceptions import RequestEntityTooLarge

from companion.games import GAMES, AnyGame, echo, parse
from companion.store.text import decode_text
from companion.table import Refusal, RefusedError, recorded_as
from companion.table.guard import guarded

from .current import service
from .errors import HttpError
from .json_io import answer
from .openapi import documented

routes = Blueprint("options_api", __name__, url_prefix="/api")


class ReadOptions(BaseModel):
    options: dict[str, JsonValue]


def text_attachment(data: bytes, name: str, ending: str, mimetype: str) -> Response:
    """`name` is a user's text, so whatever a file's name cannot hold is left out."""
    stem = re.sub(r'[\x00-\x1f\x7f\\/:*?"<>|]+', " ", name).strip(". ") or "saved"
    return send_file(io.BytesIO(data), mimetype, as_attachment=True, download_name=stem + ending)


def _installed(name: str) -> AnyGame:
    if name not in GAMES:
        raise RefusedError(Refusal.UNKNOWN, f"There is no game called {echo(name)}.")
    return GAMES[name]


@routes.post("/options/<kind>")
@documented(takes="text/plain", gives=ReadOptions)
def read_options(kind: str) -> Response:
    """The options in a file, for a new game of that kind. Nothing is stored."""
    game = _installed(kind)
    try:
        text = decode_text(request.get_data())
    except RequestEntityTooLarge as error:
        raise HttpError(
            413, "too-large", f"That is no file for {game.title}: it is far too large."
        ) from error
    with guarded(game):
        return answer(ReadOptions(options=game.read_options(text).model_dump(mode="json")))


@routes.get("/games/<game>/options.txt")
@documented(gives="text/plain")
def write_options(game: str) -> Response:
    """A game's options as such a file, if its kind has one."""
    stored = service().table.archive.game(game)
    rules = _installed(stored.game)
    with guarded(rules):
        text = rules.write_options(parse(rules.options_model, stored.digest.options))
    return text_attachment(text.encode("utf-8"), recorded_as(stored).title, ".txt", "text/plain")
