"""The rules of each game, as pure functions: no I/O, clock, randomness or Flask."""

from .catalog import GAMES
from .counters import Counter
from .dice import DICE, Die
from .game import AnyGame, Awaited, Chore, Dial, Game, Outcome, Prompt, Standing, Use
from .inputs import Action, IllegalMoveError, Input, MalformedError, echo, parse
from .sentences import Sentence
from .stats import Gauge

__all__ = [
    "DICE",
    "GAMES",
    "Action",
    "AnyGame",
    "Awaited",
    "Chore",
    "Counter",
    "Dial",
    "Die",
    "Game",
    "Gauge",
    "IllegalMoveError",
    "Input",
    "MalformedError",
    "Outcome",
    "Prompt",
    "Sentence",
    "Standing",
    "Use",
    "echo",
    "parse",
]
