"""A pad as a file that a person could type. `help.md` has the format."""

import re
from collections.abc import Mapping
from typing import TypeVar

from companion.games import MalformedError, echo, parse

from .options import Options

_T = TypeVar("_T")

_FORMAT = 1
_KEYS = {
    "format": "format",
    "game": "game",
    "name": "game",
    "wins": "wins",
    "dice": "dice",
    "rounds": "rounds",
    "categories": "categories",
}
_SETTING = re.compile(r"(\w+)\s*[:=\uff1a]\s*(.*)")
_BULLET = re.compile(r"(?:[-–—*•]|\d{1,2}[.)])\s+|[-–—*•](?=[^\W\d]|$)")
_WINS = {"highest": "highest", "lowest": "lowest", "together": "together"}
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}
_EXAMPLE = "A pad’s file has lines such as “Game: Rummy” and “Rounds: yes”, or “Categories:” and a list."


def write_pad(options: Options) -> str:
    lines = [f"Format: {_FORMAT}", f"Game: {options.name}", f"Wins: {options.wins}"]
    lines.append(f"Dice: {'yes' if options.tray else 'no'}")
    listed = [f"- {name}" for name in options.categories or ()]
    return "\n".join([*lines, *(["Categories:", *listed] if listed else ["Rounds: yes"]), ""])


def read_pad(text: str) -> Options:
    settings, categories = _entries(text)
    if "game" not in settings:
        raise MalformedError(f"That is not a pad: it names no game. {_EXAMPLE}")
    if settings.get("format", str(_FORMAT)) != str(_FORMAT):
        raise MalformedError(
            f"That pad is in format {echo(settings['format'])}, and this release reads {_FORMAT}."
        )
    has_rounds = _chosen(settings, "rounds", _YES_OR_NO, default=False)
    if has_rounds and categories:
        raise MalformedError("The pad has categories, and “Rounds: yes” too. Keep one of the two.")
    return parse(
        Options,
        {
            "name": settings["game"],
            "categories": None if has_rounds else categories,
            "wins": _chosen(settings, "wins", _WINS, default="highest"),
            "tray": _chosen(settings, "dice", _YES_OR_NO, default=False),
        },
    )


def _entries(text: str) -> tuple[dict[str, str], list[str]]:
    settings: dict[str, str] = {}
    categories: list[str] = []
    is_listing = False
    for number, line in enumerate((line.strip() for line in text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        setting = _SETTING.fullmatch(line)
        if setting and (key := _KEYS.get(setting[1].lower())):
            if key in settings:
                raise MalformedError(f"Line {number} sets “{setting[1]}” a second time.")
            settings[key], is_listing = setting[2], key == "categories"
            categories += [name for name in re.split("[,;]", setting[2]) if is_listing and name.strip()]
        elif is_listing and (bullet := _BULLET.match(line)):
            categories.append(line[bullet.end() :])
        elif is_listing and not setting:
            categories.append(line)
        else:
            raise MalformedError(f"Line {number} is not part of a pad: {echo(line)}. {_EXAMPLE}")
    return settings, categories


def _chosen(settings: Mapping[str, str], key: str, choices: Mapping[str, _T], *, default: _T) -> _T:
    if key not in settings:
        return default
    if (word := settings[key].strip("\"'“”\u2018’.").lower()) not in choices:
        raise MalformedError(
            f"“{key.title()}” must be one of {', '.join(choices)} (got {echo(settings[key])})."
        )
    return choices[word]
