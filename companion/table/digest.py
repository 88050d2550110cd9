"""What the records keep of a game."""

from collections import Counter
from collections.abc import Sequence

from companion.games import AnyGame, Label, Standing
from companion.store import DieTally, Digest, Entry, Result

from .actor import CAMERA
from .history import Change
from .rulings import Rulings
from .snapshot import Final, Snapshot

_MOST_MENDING_ROLLS = 4  # more after the end, and the game had not ended at all


def digest_after(before: Snapshot, change: Change, rolls: Sequence[Entry], final: Final | None) -> Digest:
    """A finished game that is mended keeps the time at which it ended."""
    digest, entry = before.header.digest, change.entry
    if entry.slot or entry.is_rewrite:
        digest = digest.model_copy(update={"dice": _tally_dice([*rolls, entry], change.rulings)})
    if final is before.final:
        return digest
    ended = digest.result.ended if digest.result else digest.ended
    if final is None:
        return digest.model_copy(update={"result": None, "ended": ended})
    if not ended or (not digest.result and sum(roll.at > ended for roll in rolls) > _MOST_MENDING_ROLLS):
        ended = entry.at
    result = _result_of(before.game, change.state, final.standings, range(len(before.names)), ended)
    return digest.model_copy(update={"result": result, "ended": None})


def _result_of(
    game: AnyGame, state: object, standings: Sequence[Standing], seats: range, ended: str
) -> Result:
    by_seat, stats = sorted(standings, key=lambda standing: standing.seat), game.stats(state)
    columns = [*stats.categories.values(), *stats.figures.values()]
    is_whole = [standing.seat for standing in by_seat] == list(seats) and all(
        len(c) == len(seats) for c in columns
    )
    if not (is_whole and all(seat in seats for seat, _ in stats.trophies)):
        raise ValueError("The standings and the stats must have one entry for each seat.")
    return Result(
        ended=ended,
        places=tuple(standing.place for standing in by_seat),
        scores=tuple(standing.score for standing in by_seat),
        categories=dict(stats.categories),
        figures=dict(stats.figures),
        trophies=tuple(stats.trophies),
        first_seat=stats.first_seat,
        label_ids={label: label.id for label in stats.labels if isinstance(label, Label)},
    )


def _tally_dice(rolls: Sequence[Entry], rulings: Rulings) -> dict[str, DieTally]:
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
