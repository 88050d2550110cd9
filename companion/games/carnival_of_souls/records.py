"""What the records keep of a game."""

from companion.games import ChartPoint, GameStats

from . import rules
from .labels import Record
from .state import Phase, State


def stats(state: State) -> GameStats:
    """The Guardians play as one, so every seat has the same figures."""
    figures = {Record.HOUR_REACHED: state.hour, Record.GHOSTS_BEATEN: state.ghosts_beaten}
    return GameStats(figures={label: (n,) * len(state.players) for label, n in figures.items()}, first_seat=0)


def chart_point(state: State) -> ChartPoint:
    moment = "Start" if state.phase is Phase.START else rules.time_of_day(state.hour).capitalize()
    return ChartPoint("Health", moment, tuple(player.health for player in state.players))
