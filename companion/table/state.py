"""All that listeners follow, at one moment."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict

from companion.games import DICE, Awaited, Chore, Dial, Die, Sentence, echo

from . import views
from .actor import Actor
from .refusals import Refusal, RefusedError
from .requests import DiceSwitches
from .snapshot import Snapshot
from .throws import Throw


class ReaderStatus(BaseModel):
    """What the camera is doing, with a line for the players."""

    model_config = ConfigDict(frozen=True)

    state: Literal["off", "starting", "ready", "moving", "practice", "fault"] = "off"
    message: str = "No camera: enter the dice by tap or photo."


class DeviceStatus(BaseModel):
    """The state of the buttons, the serial box or the like, with a line for the players."""

    model_config = ConfigDict(frozen=True)

    name: str
    state: Literal["off", "starting", "ready", "fault"]
    message: str


@dataclass(frozen=True)
class TableState:
    """`version` grows with every change, so a listener can wait for the next."""

    version: int
    reader: ReaderStatus
    devices: tuple[DeviceStatus, ...]
    switches: DiceSwitches
    _sides: Mapping[str, tuple[str, ...]]
    _game: Snapshot | None
    _throws: tuple[Throw, ...]

    @property
    def game_id(self) -> str | None:
        return self._game.header.id if self._game else None

    @property
    def running(self) -> str | None:
        """The title of the current game, if it is still being played."""
        return self._game.game.title if self._game and not self._game.final else None

    @property
    def prompt(self) -> str | None:
        return self._game.prompt_id if self._game else None

    @property
    def awaited(self) -> Awaited | None:
        return self._game.awaited if self._game else None

    @property
    def dice(self) -> Sequence[Die]:
        """The dice in play."""
        return [self.as_owned(die) for die in self._game.game.dice] if self._game else ()

    @property
    def chores(self) -> Sequence[Chore]:
        """What the game gives the buttons to do now, with the players called by name."""
        snapshot = self._game
        if snapshot is None or snapshot.problem:
            return ()
        chores = snapshot.game.chores(snapshot.state)
        return [replace(chore, label=Sentence(chore.label).told(snapshot.names)) for chore in chores]

    @property
    def dial(self) -> Dial | None:
        return self._game.game.dial(self._game.state) if self._game and not self._game.problem else None

    def die(self, name: str) -> Die:
        """Any game's die, as it is owned."""
        die = next((die for die in DICE if die.name == name), None)
        if die is None:
            raise RefusedError(Refusal.UNKNOWN, f"There is no die called {echo(name)}.")
        return self.as_owned(die)

    def as_owned(self, die: Die) -> Die:
        """A die with the sides that the owner has found on their copy, if they have looked."""
        return replace(die, sides=self._sides[die.name], checked=True) if die.name in self._sides else die

    def view(self, actor: Actor) -> views.GameView | None:
        """The current game, if there is one."""
        return self._view_of(self._game, actor) if self._game else None

    def _view_of(self, snapshot: Snapshot, actor: Actor) -> views.GameView:
        dice = [self.as_owned(die) for die in snapshot.game.dice]
        return views.game_view(snapshot, actor, dice, self._throws if snapshot is self._game else None)

    def throws(self) -> list[views.ThrowView]:
        """The latest throws, oldest first, with those that are settled."""
        return [views.throw_view(throw, self._game) for throw in self._throws]

    def standpoint(self, actor: Actor) -> Hashable:
        """Equal for any two actors who see the same, so that their screens are built once."""
        return (self._game.seat_of(actor) if self._game else None, actor.is_host)
