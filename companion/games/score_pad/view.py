"""What the screens show of the pad."""

from pydantic import BaseModel

from companion.games import Progress, Score

from .options import Options
from .state import State


class RowView(BaseModel):
    """A category or a round. `cells` has each seat's numbers, of which a blank has none."""

    label: str
    cells: list[list[int]]


class PadSeatView(BaseModel):
    """`total` is null on a pad of categories, where it waits for the reveal."""

    seat: int
    blanks: int
    total: int | None
    leads: bool


class View(BaseModel):
    """`level` are those who share the best total at the end, and `winner` is the one who was picked."""

    options: Options
    progress: Progress
    rows: list[RowView]
    open_round: int
    seats: list[PadSeatView]
    won: bool | None
    level: list[int]
    winner: int | None
    scores: list[Score] | None


def blanks_of(state: State) -> list[int]:
    """A round that is wholly blank was undone or never played."""
    rows = [row for row in state.rows if state.options.categories or any(row)]
    return [sum(not row[seat] for row in rows) for seat in state.seats]


def view_of(state: State, progress: Progress, scores: list[Score] | None) -> View:
    categories, totals, leaders = state.options.categories, state.totals, state.leaders
    labels = categories or [f"Round {number}" for number in range(1, len(state.rows) + 1)]
    level = leaders if scores and leaders[1:] else []
    return View(
        options=state.options,
        progress=progress,
        rows=[
            RowView(label=label, cells=list(map(list, row)))
            for label, row in zip(labels, state.rows, strict=True)
        ],
        open_round=state.open_round,
        seats=[
            PadSeatView(
                seat=seat,
                blanks=blanks,
                total=None if categories else totals[seat],
                leads=not categories and seat in leaders and len(leaders) < state.players,
            )
            for seat, blanks in enumerate(blanks_of(state))
        ],
        won=state.won,
        level=level,
        winner=state.winner if state.winner in level else None,
        scores=scores,
    )
