"""The shapes that are stored. A field may be added, with a default; none may change its meaning."""

import functools
import re
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

import pydantic.dataclasses
from pydantic import AfterValidator, BaseModel, ConfigDict, JsonValue, TypeAdapter


def _id_of_words(words: str) -> str:
    """Release 0.1 stored words with no id. The id of “Secret goals” is then `secret-goals`."""
    return re.sub(r"\W+", "-", words.replace("’", "").lower())


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


_RecordT = TypeVar("_RecordT", bound=_Record)


@functools.lru_cache(256)
def _shared(record: _RecordT) -> _RecordT:
    """The one copy of a record that thousands of a game's entries have alike, which saves their memory."""
    return record


@pydantic.dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """A stored sentence."""

    text: str
    private: str | None = None
    owner: int | None = None


class Author(_Record):
    """Who made an entry: a kind of device, and the seat that it held."""

    kind: str
    seat: int | None = None


class Slot(_Record):
    """The throw that a roll answered. `purpose` is as it was worded then."""

    die: str
    seat: int | None
    purpose: str
    purpose_id: str | None = None
    has_kept: bool = False
    """Some of its faces may be those of dice that were not thrown again."""

    @property
    def key(self) -> tuple[str, int | None, str]:
        """Equal for the same throw, however its purpose is worded."""
        return self.die, self.seat, _id_of_words(self.purpose) if self.purpose_id is None else self.purpose_id


@pydantic.dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One line of a game's log. Entries count from 1.

    It is a dataclass with slots, because a model takes three times the memory and a log may have thousands.
    """

    number: int
    client_id: str
    at: str
    author: Annotated[Author, AfterValidator(_shared)]
    action: dict[str, JsonValue]
    lines: tuple[Line, ...]
    step: str
    """The step of the game at which it was made."""
    prompt: int
    """The entry that raised the prompt which stands after this one."""
    slot: Annotated[Slot, AfterValidator(_shared)] | None = None
    picture: str | None = None
    is_photo: bool = False
    """Its picture came from a phone, and not from the camera."""
    target: int | None = None
    """For an undo or a correction: its entry, those that fell with it, and those whose words changed."""
    dropped: tuple[int, ...] = ()
    retold: dict[int, tuple[Line, ...]] = field(default_factory=dict)
    meant: dict[int, dict[str, JsonValue]] = field(default_factory=dict)
    """Earlier actions, spelt out as they were meant before this entry changed what led up to them."""
    steps: dict[int, str] = field(default_factory=dict)
    """The step at which each earlier entry is played from now on, where this entry has changed that."""
    rechecks: dict[str, str] = field(default_factory=dict)
    """By key, the question about each counter that was set later, and so cannot follow this entry."""
    before: int | None = None
    """For a forgotten move: the entry before which it is played."""
    follows: int | None = None
    """For a recount: the entry that made it necessary."""

    @property
    def type(self) -> str:
        return str(self.action["type"])

    @property
    def is_rewrite(self) -> bool:
        """Whether it changes what came before it."""
        return self.target is not None or self.before is not None


ENTRY_JSON = TypeAdapter(Entry)


class Result(_Record):
    """How a game ended. Each tuple of numbers has one for each seat, and a trophy is a seat and a name.

    Its labels are as they were worded then. The results of different games meet under their ids.
    """

    ended: str
    places: tuple[int, ...]
    scores: tuple[int, ...]
    categories: dict[str, tuple[int, ...]]
    figures: dict[str, tuple[int, ...]]
    trophies: tuple[tuple[int, str], ...]
    first_seat: int | None
    label_ids: dict[str, str] = {}

    def id_of(self, label: str) -> str:
        return self.label_ids.get(label) or _id_of_words(label)


class DieTally(_Record):
    """The faces that a die showed. Of the rolls `read` from a picture, some needed a player's word."""

    faces: dict[str, int]
    read: int
    asked: int
    corrected: int
    undone: int


class Named(_Record):
    """A game that the players have named. Those with one `key` share their records."""

    title: str
    key: str
    lowest_wins: bool = False
    is_cooperative: bool = False


class Digest(_Record):
    """What the records need of a game, kept up with its log so that they replay nothing."""

    result: Result | None = None
    dice: dict[str, DieTally] | None = None
    options: dict[str, JsonValue] = {}
    """As the game was started; for one that the players have named, as they now stand."""
    ended: str | None = None
    """For a finished game that has been opened again: when it first ended."""
    named: Named | None = None
    dated: str | None = None
    """For a game that was entered later: when it was played."""


@dataclass(frozen=True)
class StoredPlayer:
    id: int
    name: str


@dataclass(frozen=True)
class StoredGame:
    id: str
    game: str
    created: str
    players: tuple[StoredPlayer, ...]
    practice: bool = False
    abandoned: bool = False
    digest: Digest = field(default_factory=Digest)
