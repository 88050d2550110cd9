"""What the reader can learn when a player says what the dice really showed."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games import PIP_DIE

from .actor import Actor
from .throws import Throw, ThrownDie
from .timeline import LogEntry


def from_acceptance(throw: Throw, actor: Actor) -> list[ThrownDie]:
    """From a pending throw that a player has accepted, as it was or with other faces."""
    # Several faces pressed on buttons come in no order, so they do not say which die showed which.
    if actor.kind in ("buttons", "serial-box") and len(throw.dice) > 1:
        return []
    return _lessons(throw, throw.faces, throw.seen)


def from_correction(entry: LogEntry, throws: Sequence[Throw]) -> list[ThrownDie]:
    """From a logged roll that a player has corrected, if its throw is still among `throws`."""
    throw = next((throw for throw in throws if throw.entry == entry.entry), None)
    return _lessons(throw, entry.roll.faces, throw.dice) if throw and entry.roll else []


def _lessons(throw: Throw, faces: Sequence[str], taken_for: Sequence[ThrownDie]) -> list[ThrownDie]:
    if not len(faces) == len(taken_for) == len(throw.seen):
        return []
    return [
        replace(seen, die=die.die, face=face, sure=True)
        for seen, die, before, face in zip(throw.seen, throw.dice, taken_for, faces, strict=True)
        if seen.crop
        and not (seen.die == PIP_DIE.name and throw.has_stand_ins)
        and (face != before.face or not before.sure)
    ]
