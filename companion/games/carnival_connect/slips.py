"""What is asked before an earlier claim is lost, and the claims that players forget to enter."""

from collections.abc import Container

from companion.games import Action, Sentence, Stage, Suggestion, who

from .actions import Claim, Tier
from .rules import Category, Side
from .state import State


def cautions(state: State, action: Action, open_seats: Container[int]) -> list[Sentence]:
    if not isinstance(action, Tier) or action.points or state.stage is not Stage.PLAY:
        return []
    token = state.token(state.carnival(action.seat, action.side), action.category)
    if token is None or token.round in (None, state.round):
        return []
    claim = f"{who(action.seat)} claimed that {token.points(action.seat)} in round {token.round}."
    return [Sentence(f"{claim} This would take it away.")]


def forgettable(state: State) -> list[Suggestion]:
    return [
        Suggestion(
            f"{who(seat)} claimed a mission",
            Claim(seat=seat, side=Side.LEFT, category=next(iter(Category))),
            ("side", "category"),
        )
        for seat in state.seats
        if state.is_duel and state.stage is Stage.PLAY
    ]
