"""Score sheets and the final result."""

from dataclasses import replace

from companion.games import (
    IllegalMoveError,
    Line,
    Outcome,
    Score,
    Sentence,
    Standing,
    listed,
    ranked,
    standings_of,
    total_of,
    who,
    winning_sentence,
)

from . import rules
from .actions import Finish, Sheet
from .labels import Record
from .state import Phase, State


def fill_sheet(state: State, action: Sheet) -> Outcome[State]:
    seat = action.seat
    state.player(seat)
    given = action.model_dump(exclude={"type", "seat"}, exclude_none=True)
    if given.keys() & {"crowns", "tokens", "loans"}:
        state.require("Crowns, tokens and loans go on the sheet at the final count.", Phase.COUNT)
    if state.phase is Phase.OVER:
        raise IllegalMoveError("The scores are revealed. Undo the reveal to change a sheet.")
    if state.options.simplified and (any(action.goals or ()) or action.second_place_goal):
        raise IllegalMoveError("Simplified play has no secret goals.")
    changes = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    counting = state.phase is Phase.COUNT
    state = state if action.loans is None else state.with_loans_counted(seat, action.loans)
    state = state.with_player(seat, counted=counting, **changes)

    player = state.player(seat)
    secrets = [f"menagerie {sum(player.menagerie)}"]
    secrets += [] if state.options.simplified else [f"goals {sum(player.goals)}"]
    secrets += ["the second-place goal"] if player.second_place_goal else []
    deed = f"{who(seat)}’s sheet is in" if counting else f"{who(seat)} updates their private tally"
    return Outcome(state, [Sentence(f"{deed}.", private=f"{deed}: {listed(secrets)}.", owner=seat)])


def finish(state: State, action: Finish) -> Outcome[State]:
    state.require("The scores are revealed after the fourth season.", Phase.COUNT)
    missing = [who(seat) for seat, player in enumerate(state.players) if not player.counted]
    if missing and not action.override:
        raise IllegalMoveError(f"No sheet is in yet for {listed(missing)}.", overridable=True)
    state = replace(state, phase=Phase.OVER)
    return Outcome(state, [winning_sentence(scores(state))])


def scores(state: State) -> list[Score]:
    """Everybody's score, best first."""
    sheets = [_lines(state, seat) for seat in state.seats]
    if any(player.second_place_goal for player in state.players):
        before = [total_of(lines) for lines in sheets]
        sheets = [(*lines, _second_place_line(state, seat, before)) for seat, lines in enumerate(sheets)]
    return ranked(sheets)


def standings(state: State) -> list[Standing] | None:
    return standings_of(scores(state)) if state.phase is Phase.OVER else None


def _lines(state: State, seat: int) -> tuple[Line, ...]:
    player = state.player(seat)
    goals = [] if state.options.simplified else [Line.added(Record.SECRET_GOALS, player.goals)]
    return (
        Line.added(Record.MENAGERIE, player.menagerie),
        *goals,
        Line.times(Record.CROWNS, player.crowns, 1),
        Line.times(Record.HUNTER_TOKENS, player.tokens, 1),
        Line.times(Record.TROPHIES, state.trophies(seat), rules.TROPHY_POINTS),
        Line.times(Record.LOANS, player.loans, rules.LOAN_POINTS),
    )


def _second_place_line(state: State, seat: int, totals: list[int]) -> Line:
    category = Record.SECOND_PLACE_GOAL
    if not state.player(seat).second_place_goal:
        return Line(category, "", 0)
    met = rules.meets_second_place_goal(totals[seat], totals)
    place = rules.place_of(totals[seat], totals)
    rank = (
        "level with first"
        if met and place == 1
        else ["first", "second", "third", "fourth", "fifth"][place - 1]
    )
    return Line(category, f"{rank} on {totals[seat]}", state.copy.second_place_points if met else 0)
