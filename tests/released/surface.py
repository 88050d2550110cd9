"""Describes the public surface as JSON data, in the shape of the pins."""

import dataclasses
import enum
import importlib
import inspect

from pydantic import BaseModel

from companion.cli import main
from companion.games import GAMES
from companion.table import TABLE_ACTIONS

PACKAGES = [
    "companion.cli",
    "companion.games",
    "companion.records",
    "companion.store",
    "companion.table",
    "firmware_bridge",
    "vision_models",
    "web_ui",
]
_OURS = ("companion", "firmware_bridge", "vision_models", "web_ui")


def parameters(function):
    """`name` can be given by position, `*name` only by keyword, and `name=` can be left out."""
    marks = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "**"}
    return [
        marks.get(each.kind.name, "") + each.name + ("" if each.default is each.empty else "=")
        for each in inspect.signature(function).parameters.values()
    ]


def _members(cls):
    """The parameters of each method, and None for each other attribute."""
    own = [base for base in cls.__mro__ if base.__module__.startswith(_OURS)]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    found = {}
    for name in sorted(names - {"model_config", "model_post_init"}):
        if not name.startswith("_") or name in ("__enter__", "__exit__"):
            member = inspect.getattr_static(cls, name, None)
            is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
            found[name] = parameters(getattr(cls, name)) if is_method else None
    return found


def _fields(model):
    return [f"*{name}{'' if field.is_required() else '='}" for name, field in model.model_fields.items()]


def _described(thing):
    if inspect.isfunction(inspect.unwrap(thing)):
        return {"()": parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    if issubclass(thing, enum.Enum):
        return dict.fromkeys(thing.__members__)
    if issubclass(thing, BaseModel):
        return {"()": _fields(thing), **_members(thing)}
    has_constructor = dataclasses.is_dataclass(thing) or thing.__init__.__qualname__.startswith(
        thing.__name__
    )
    return ({"()": parameters(thing)} if has_constructor else {}) | _members(thing)


def names():
    return {
        f"{package}.{name}": _described(getattr(module, name))
        for package in PACKAGES
        for module in [importlib.import_module(package)]
        for name in module.__all__
    }


def commands():
    """Each argument and flag of each command, with how it is given."""
    return {
        name: {
            flag: {
                "required": each.required,
                "values": 0 if getattr(each, "is_flag", False) else each.nargs,
                "repeats": each.multiple,
                "choices": list(getattr(each.type, "choices", ())),
            }
            for each in command.params
            for flag in each.opts
        }
        for name, command in main.commands.items()
    }


def inputs():
    """The fields of each game's options and actions."""
    return {
        f"{name}: {kind}": _fields(model)
        for name, game in GAMES.items()
        for kind, model in [
            ("options", game.options_model),
            *((action.type_name(), action) for action in (*game.moves, *TABLE_ACTIONS)),
        ]
    }


def routes(app):
    return sorted(
        f"{method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    )


def operations(document):
    return {
        f"{method.upper()} {path}": operation["operationId"]
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def setting_keys(settings):
    return sorted(
        f"{top}.{key}" if key else top
        for top, value in settings.model_dump().items()
        for key in (value if isinstance(value, dict) else [""])
    )
