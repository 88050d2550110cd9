"""What the pages need from the rest of the service."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from flask import current_app
from pydantic import BaseModel

from companion.store import Backups
from companion.table import Table, ThrownDie

from .access import Gate

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the picture."""


@dataclass(frozen=True)
class Sight:
    """The dice lying in the tray, and what would give the reader a better picture."""

    boxes: Sequence[Box]
    advice: Sequence[str]


@dataclass(frozen=True)
class Trial:
    """A die of a test throw. `told` is its real face, if the host has said."""

    seen: ThrownDie
    told: str | None = None


class Check(BaseModel):
    """One part of the rig. A `note` is no fault; the text of a `problem` says how to mend it."""

    name: str
    state: Literal["ok", "note", "problem"]
    text: str


class Checks(BaseModel):
    checks: list[Check]


class Sample(BaseModel):
    """The test so far: the lamp that is lit, and how often each button has been tapped and held."""

    lamp: str
    taps: dict[str, int]
    holds: dict[str, int]


class Tray(Protocol):
    """The dice tray, as the camera sees it."""

    @property
    def is_demo(self) -> bool: ...

    @property
    def area(self) -> Box: ...

    def set_area(self, area: Box) -> None: ...

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG, if there is one."""

    def still(self) -> bytes | None:
        """The tray area in full detail, once nothing moves in it."""

    def sight(self) -> Sight: ...

    def toss(self, die: str, faces: Sequence[str]) -> None:
        """Throw these in the demo's tray."""

    def practise(self, die: str | None, *, afresh: bool = False) -> Sequence[Trial]:
        """Keep throws from the game for a few seconds more, and give the dice thrown since `afresh`."""

    def name_practice_die(self, index: int, face: str) -> ThrownDie | None:
        """Note what a practice die really showed."""


class Eyes(Protocol):
    """The reader and the dice that it knows. Its methods raise `RefusedError` with the cause."""

    def read(self, photo: bytes, names: Sequence[str]) -> tuple[Sequence[ThrownDie], bytes]:
        """The dice of these kinds, or with pips, in a photo; and a small JPEG of it."""

    def teach(self, name: str, face: str, photo: bytes, *, most: int, override: bool) -> None:
        """Replace a face's examples with the dice in a photo, of which there may be `most`."""

    def learn(self, die: ThrownDie) -> None:
        """Add one example."""

    def examples(self, name: str) -> Mapping[str, Mapping[str, bytes]]:
        """The JPEG of each taught example, by face and id."""

    def forget(self, name: str, example: str | None) -> None:
        """Remove one example, or all."""

    def confusions(self, name: str) -> Sequence[tuple[str, str]]: ...

    def art(self, name: str, face: str) -> str | None:
        """A face of our printed dice, as SVG."""

    def printout(
        self,
        sides: Mapping[str, Sequence[str]],
        style: Literal["cubes", "stickers"],
        paper: Literal["a4", "letter"],
    ) -> bytes: ...


class Hardware(Protocol):
    """The buttons, the lights and the machine. Its methods raise `RefusedError` with the cause."""

    @property
    def is_demo(self) -> bool: ...

    @property
    def can_shut_down(self) -> bool: ...

    def press(self, button: str, *, is_hold: bool) -> None:
        """Press a button of the demo's panel."""

    def rehearse(self) -> Sample:
        """Test the lights, and keep presses from the game, for a few seconds more."""

    def checks(self) -> Sequence[Check]: ...

    def card(self) -> bytes:
        """The table card, as a PDF."""

    def shut_down(self) -> None: ...


@dataclass(frozen=True)
class Rig:
    """`address` gives the URL at which phones can reach the service now. With no camera, `tray` is None."""

    table: Table
    gate: Gate
    eyes: Eyes
    tray: Tray | None
    address: Callable[[], str]
    backups: Backups
    hardware: Hardware | None = None


def rig() -> Rig:
    found: Rig = current_app.extensions["rig"]
    return found
