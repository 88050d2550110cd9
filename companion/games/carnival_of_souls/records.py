"""What the records keep of a game."""

from ..stats import Feats, Gauge
from . import rules
from .state import Phase, State


def feats(state: State) -> Feats:
    """The Guardians play as one, so every seat has the same figures."""
    figures = {"Hour reached": state.hour, "Ghosts beaten": state.ghosts_beaten}
    return Feats(figures={label: (n,) * len(state.players) for label, n in figures.items()}, first_seat=0)


def gauge(state: State) -> Gauge:
    moment = "Start" if state.phase is Phase.START else rules.time_of_day(state.hour).capitalize()
    return Gauge("Health", moment, tuple(player.health for player in state.players))
