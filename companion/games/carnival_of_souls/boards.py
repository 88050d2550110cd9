"""When a board is finished, and what that brings."""

from dataclasses import replace

from companion.games import Outcome

from . import rules
from .rules import Board
from .state import Errand, Stage, State


def is_cleared(state: State, board: Board) -> bool:
    """Whether its counter has reached the goal. The Phantasm and the carnival have no such counter."""
    if board in rules.CREATURES:
        return state.packs[board] == 0
    if board is Board.MAUSOLEUM:
        return state.open_doors >= state.copy.doors
    return board is Board.MIRROR and state.mood >= state.copy.steps_to_happy


def cleared(state: State, board: Board) -> State:
    """With the board's pieces as they lie once it is finished."""
    match board:
        case Board.WEREWOLVES | Board.SPIDERS:
            return state.with_pack(board, 0)
        case Board.MAUSOLEUM:
            return replace(state, open_doors=state.copy.doors)
        case Board.MIRROR:
            return replace(state, mood=state.copy.steps_to_happy)
        case Board.PHANTASM:
            return replace(_call_off(state, Errand.RAGE), bones=rules.BONES, rage=())
        case Board.CARNIVAL:
            return replace(_call_off(state, Errand.CARNIVAL), stakes=(), forfeits=0)


def finish(state: State, board: Board, seat: int) -> Outcome[State]:
    state = cleared(state, board).with_haunt(board, stage=Stage.GHOST, free_for=seat)
    return state.told(f"That finishes {board.phrase}: turn up the ghost.")


def _call_off(state: State, errand: Errand) -> State:
    return replace(state, interlude=None) if state.interlude and state.interlude.errand is errand else state
