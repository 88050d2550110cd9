"""What a later entry meant, what is asked before a step that loses something, and what players forget."""

from collections.abc import Container

from companion.games import Action, Sentence, Stage, Suggestion, overruled, who

from .actions import Gold, Heal, King, NextKing, Replace
from .fights import account
from .king import Tile
from .questions import lacks_tile
from .state import State


def as_said(state: State, action: Action) -> Action:
    if isinstance(action, Heal) and action.monsters is None:
        own = account(state, action.seat)
        dear = own.dear if action.dear is None else action.dear
        return action.model_copy(update={"monsters": own.wounded, "left_out": dear})
    # Whatever a correction takes out of the ledger is asked about, so the game can stay finished.
    return overruled(action) if action.type in ("reveal", "finish") and state.options.ledger else action


def cautions(state: State, action: Action, open_seats: Container[int]) -> list[Sentence]:
    is_hidden = isinstance(action, Gold) and state.options.secret_gold and action.seat not in open_seats
    if isinstance(action, Gold) and is_hidden and state.purses[action.seat].counted is not None:
        return [Sentence(f"{who(action.seat)}’s gold is counted, and hidden. This would replace it.")]
    if isinstance(action, NextKing) and state.has_fights and lacks_tile(state, state.round):
        unnamed = (
            f"The king tile of round {state.round} is not named, so the fights are worked out without it."
        )
        return [Sentence(f"{unnamed} It stays on the phones as a question.")]
    return []


def forgettable(state: State) -> list[Suggestion]:
    if state.stage is not Stage.PLAY:
        return []
    tile = [] if state.tile else [Suggestion("The king tile", King(tile=Tile.NO_CHANGE), ("tile",))]
    return tile + [
        Suggestion(
            f"{who(seat)} replaced a monster",
            Replace(seat=seat, owner=seat, stars=1, override=True),
            ("owner", "stars"),
        )
        for seat in state.seats
        if state.options.ledger
    ]
