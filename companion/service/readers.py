"""Builds the reader for the dice in play, and puts what it sees in the table's terms."""

import logging
from collections.abc import Callable, Iterator, Sequence

from companion.table import ThrownDie
from vision_models import PIPS, PRINTED_DICE, DiceError, DiceSet, DiceShelf, Reader, SeenDie, printed_dice

_log = logging.getLogger(__name__)


def thrown_die(seen: SeenDie) -> ThrownDie:
    return ThrownDie(seen.die, seen.face, seen.sure, seen.dark, seen.crop)


class ReaderCache:
    """A reader of the dice in play, made again whenever they or their files change. For one thread.

    A name stands for the printed dice of that name and for what has been taught under it. Dice whose file
    is unusable are left out, and `complain` is told why. What is taught as pips are faces with a logo.
    """

    def __init__(self, shelf: DiceShelf, complain: Callable[[str], None] = _log.warning) -> None:
        self._shelf, self._complain = shelf, complain
        self._made: tuple[object, Reader] | None = None

    def of(self, names: Sequence[str], *, pips: bool = True) -> Reader:
        wanted = (tuple(names), pips, self._shelf.stamp())
        if self._made is None or self._made[0] != wanted:
            printed = [printed_dice(name) for name in PRINTED_DICE if name in names]
            self._made = (wanted, Reader([*printed, *self._taught([*names, *[PIPS] * pips])], pips=pips))
        return self._made[1]

    def _taught(self, names: Sequence[str]) -> Iterator[DiceSet]:
        for name in sorted(set(names).intersection(self._shelf.names())):
            try:
                yield self._shelf.load(name)
            except DiceError as error:
                self._complain(str(error))
