"""Whose turn it is, and who is still in the game."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games import IllegalMoveError, Outcome, listed, who

from . import rules
from .state import Errand, Phase, State


def require_playing(state: State) -> None:
    if state.ending:
        raise IllegalMoveError("The game is over. If it should not be, undo or use Match the table.")


def require_living(state: State, seat: int) -> None:
    if not state.player(seat).health:
        raise IllegalMoveError(f"{who(seat)} has no health left, and is out of the game.")


def begin_turn(state: State, seat: int) -> State:
    """The turn goes to the first player who is still in, clockwise from `seat` itself."""
    seat = min(state.living, key=lambda other: (other - seat) % len(state.players), default=state.seat)
    return replace(
        state,
        turn=state.turn + 1,
        seat=seat,
        phase=Phase.FORTUNE,
        rolls_left=rules.ROLLS_PER_TURN,
        challenges=0,
    )


def end_rolls_for_chips(state: State) -> State:
    if state.phase is Phase.START:
        return begin_turn(state, 0)
    return replace(state, phase=Phase.CHALLENGE, rolls_left=0)


def wound(state: State, seats: Iterable[int]) -> Outcome[State]:
    """Each loses 1 health. The outcome speaks only of those who are knocked out."""
    seats = list(seats)
    for seat in seats:
        state = state.with_player(seat, health=state.player(seat).health - 1)
    fallen = [seat for seat in seats if not state.player(seat).health]
    if not fallen:
        return state.told()
    verb = "is out, and discards" if len(fallen) == 1 else "are out, and discard"
    return clear_the_fallen(state).told(f"{listed(map(who, fallen))} {verb} all chips and artifacts.")


def clear_the_fallen(state: State) -> State:
    """Players at 0 health keep nothing and owe nothing. A turn that one has begun still ends with Fate."""
    fallen = set(state.seats).difference(state.living)
    for seat in fallen:
        state = state.with_hand(seat, ())
    for board, haunt in state.haunts.items():
        if haunt.holder in fallen:
            state = state.with_haunt(board, holder=None)
        if haunt.free_for in fallen:
            state = state.with_haunt(board, free_for=None)
    state = replace(state, debts=tuple(debt for debt in state.debts if debt.seat not in fallen))
    if state.interlude and state.interlude.seat in fallen and state.interlude.errand is not Errand.RAGE:
        state = replace(state, interlude=None)
    if state.seat not in fallen or state.phase is not Phase.FORTUNE or not state.living:
        return state
    if state.rolls_left < rules.ROLLS_PER_TURN:
        return end_rolls_for_chips(state)
    return replace(begin_turn(state, state.seat), turn=state.turn)
