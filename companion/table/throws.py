"""A throw, and how the dice that a reader saw become the game's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games import Die

from .actor import CAMERA, Actor

PIPS = "pips"


@dataclass(frozen=True)
class ThrownDie:
    """A die as a reader saw it. `crop` is its picture, which is handed back if a player names its face."""

    die: str
    face: str
    sure: bool
    dark: bool = False
    crop: bytes | None = None


class Fate(StrEnum):
    """What has become of a throw."""

    WAITING = "waiting"
    UNSURE = "unsure"
    CONFIRM = "confirm"
    PART = "part"
    EARLY = "early"
    STRAY = "stray"
    APPLIED = "applied"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Throw:
    """`seen` is the reader's word, and `dice` the same in the game's faces. `prompt` stood when it landed."""

    id: str
    seen: tuple[ThrownDie, ...]
    dice: tuple[ThrownDie, ...]
    picture: str | None
    prompt: str | None = None
    by: Actor = CAMERA
    fate: Fate = Fate.WAITING
    reason: str = ""
    since: float = 0.0
    confirmed: bool = False

    @property
    def die(self) -> str | None:
        """The kind of die thrown, or None for a mixture."""
        kinds = {die.die for die in self.dice}
        return kinds.pop() if len(kinds) == 1 else None

    @property
    def faces(self) -> list[str]:
        return [die.face for die in self.dice]

    @property
    def is_sure(self) -> bool:
        return self.die is not None and all(die.sure for die in self.dice)

    @property
    def is_open(self) -> bool:
        return self.fate not in (Fate.APPLIED, Fate.DROPPED)

    def lessons(self, faces: Sequence[str], known: Sequence[ThrownDie]) -> list[ThrownDie]:
        """What the reader can learn from being told the faces of dice that it had taken for `known`."""
        if not len(faces) == len(known) == len(self.seen):
            return []
        return [
            replace(seen, die=die.die, face=face, sure=True)
            for seen, die, before, face in zip(self.seen, self.dice, known, faces, strict=True)
            if seen.crop and seen.die != PIPS and (face != before.face or not before.sure)
        ]


def in_game_faces(seen: ThrownDie, dice: Sequence[Die]) -> ThrownDie:
    """A pip die becomes the die that it stands in for. A face that the game lacks is never sure."""
    if seen.die == PIPS and dice:
        die = next((die for die in dice if die.dark == seen.dark), dice[0])
        sides = {str(pips): face for pips, face in enumerate(die.sides, 1)}
        seen = replace(seen, die=die.name, face=sides.get(seen.face, "?"))
    is_foreign = any(die.name == seen.die and seen.face not in die.faces for die in dice)
    return replace(seen, sure=False) if is_foreign else seen
