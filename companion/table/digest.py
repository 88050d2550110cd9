"""What the records keep of a game."""

from collections import Counter
from collections.abc import Sequence

from companion.games import AnyGame, Standing
from companion.store import DieTally, Entry, Result

from .actor import CAMERA
from .history import Rulings


def result_of(game: AnyGame, state: object, standings: Sequence[Standing], ended: str) -> Result:
    by_seat, feats = sorted(standings, key=lambda standing: standing.seat), game.feats(state)
    return Result(
        ended=ended,
        places=tuple(standing.place for standing in by_seat),
        scores=tuple(standing.score for standing in by_seat),
        categories=dict(feats.categories),
        figures=dict(feats.figures),
        trophies=tuple(feats.trophies),
        first_seat=feats.first_seat,
    )


def tally_dice(rolls: Sequence[Entry], rulings: Rulings) -> dict[str, DieTally]:
    by_die: dict[str, list[Entry]] = {}
    for roll in rolls:
        if roll.slot:
            by_die.setdefault(roll.slot.die, []).append(roll)
    return {die: _tally(entries, rulings) for die, entries in by_die.items()}


def _tally(rolls: Sequence[Entry], rulings: Rulings) -> DieTally:
    read = [roll for roll in rolls if roll.picture]
    return DieTally(
        faces=Counter(
            face for roll in rolls if not rulings.is_undone(roll) for face in rulings.faces_of(roll)
        ),
        read=len(read),
        asked=sum(roll.author.kind != CAMERA.kind for roll in read),
        corrected=sum(roll.number in rulings.corrections for roll in read),
        undone=sum(map(rulings.is_undone, read)),
    )
