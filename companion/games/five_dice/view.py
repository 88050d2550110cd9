"""What the screens show. Nothing is secret."""

from pydantic import BaseModel

from companion.games import Score

from . import rules
from .state import State


class BoxView(BaseModel):
    """`would_score` is null unless the dice that lie may go in this box."""

    box: str
    label: str
    is_upper: bool
    would_score: int | None


class SheetView(BaseModel):
    """`boxes` has those that are filled. `upper` is their sum from ones to sixes."""

    seat: int
    boxes: dict[str, int]
    upper: int
    upper_bonus: int
    further_fives: int
    total: int


class View(BaseModel):
    """`is_joker` says that the dice are a further five of a kind. `scores` is null until the end."""

    round: int
    rounds: int
    seat: int
    throws: int
    dice: list[int]
    is_joker: bool
    upper_target: int
    boxes: list[BoxView]
    seats: list[SheetView]
    scores: list[Score] | None


def view_of(state: State) -> View:
    offers, scores = state.offers(), state.scores()
    totals = {score.seat: score.total for score in scores}
    return View(
        round=state.round,
        rounds=len(state.sheet.boxes),
        seat=state.seat,
        throws=state.throws,
        dice=list(state.dice),
        is_joker=rules.is_further_five(state.sheet, state.player.filled, state.dice),
        upper_target=rules.UPPER_TARGET,
        boxes=[
            BoxView(box=box.id, label=box.value, is_upper=box in rules.UPPER, would_score=offers.get(box))
            for box in state.sheet.boxes
        ],
        seats=[
            SheetView(
                seat=seat,
                boxes={box.id: points for box, points in player.filled.items()},
                upper=rules.upper_total(player.filled),
                upper_bonus=rules.upper_bonus(state.sheet, player.filled),
                further_fives=player.further_fives,
                total=totals[seat],
            )
            for seat, player in enumerate(state.players)
        ],
        scores=scores if state.is_over else None,
    )
