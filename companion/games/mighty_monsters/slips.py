"""What is still open in the ledger, what is asked before it is overwritten, and what players forget."""

from collections.abc import Container

from companion.games import Action, Question, Sentence, Stage, Suggestion, who

from .actions import Gold, Heal, Replace
from .fights import account
from .ledger import known_gold
from .state import State


def questions(state: State) -> list[Question]:
    """The answer starts at the ledger's figure, unless that is secret."""
    return [
        Question(
            f"gold-{seat}",
            seat,
            Sentence(f"The ledger missed part of round {purse.missed_round}. How much gold has {who(seat)}?"),
            [
                Suggestion(
                    "That is the gold",
                    Gold(seat=seat, gold=0 if state.options.secret_gold else known_gold(state, seat) or 0),
                    ("gold",),
                )
            ],
        )
        for seat, purse in enumerate(state.purses)
        if purse.missed_round and state.options.ledger and not state.is_revealed
    ]


def as_said(state: State, action: Action) -> Action:
    if isinstance(action, Heal) and action.monsters is None:
        return action.model_copy(update={"monsters": account(state, action.seat).wounded})
    return action


def cautions(state: State, action: Action, open_seats: Container[int]) -> list[Sentence]:
    is_hidden = isinstance(action, Gold) and state.options.secret_gold and action.seat not in open_seats
    if isinstance(action, Gold) and is_hidden and state.purses[action.seat].counted is not None:
        return [Sentence(f"{who(action.seat)}’s gold is counted, and hidden. This would replace it.")]
    return []


def forgettable(state: State) -> list[Suggestion]:
    if not state.options.ledger or state.stage is not Stage.PLAY:
        return []
    return [
        Suggestion(
            f"{who(seat)} replaced a monster",
            Replace(seat=seat, owner=seat, stars=1, override=True),
            ("owner", "stars"),
        )
        for seat in state.seats
    ]
