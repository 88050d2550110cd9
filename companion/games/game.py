"""What the table needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from .counters import Counter
from .dice import Die
from .inputs import Action, Input
from .sentences import Sentence
from .stats import Feats, Gauge

OptionsT = TypeVar("OptionsT", bound=Input)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=BaseModel)

Button = Literal["1", "2", "3", "4", "5", "6", "confirm"]
NUMBERED: tuple[Button, ...] = ("1", "2", "3", "4", "5", "6")


@dataclass(frozen=True)
class Outcome(Generic[StateT]):
    """The state after an action, and what to tell the players about it."""

    state: StateT
    sentences: Sequence[Sentence]


@dataclass(frozen=True)
class Awaited:
    """The throw that a game waits for. `seat` is None when anybody may throw.

    `in_a_row` is how many such rolls follow one another from here, so that they may be thrown at once.
    """

    die: str
    count: int
    seat: int | None
    purpose: str
    in_a_row: int = 1


@dataclass(frozen=True)
class Prompt:
    """What happens now. `step` names this moment of the game, and is stored with each entry."""

    step: str
    sentence: Sentence
    awaited: Awaited | None = None


@dataclass(frozen=True)
class Use:
    """A purpose for a throw that nobody awaited. After `action`, the game awaits it."""

    label: str
    action: Action


@dataclass(frozen=True)
class Chore:
    """What a tap, or a hold, on a button of the rig does. The label may name seats."""

    button: Button
    label: str
    action: Action
    is_hold: bool = False


@dataclass(frozen=True)
class Dial:
    """How far the game has come, for the ring of lights: `lit` of `steps`."""

    lit: int
    steps: int
    is_night: bool = False


@dataclass(frozen=True)
class Standing:
    """Level players share a place, and everybody in place 1 has won."""

    seat: int
    place: int
    score: int


class Game(ABC, Generic[OptionsT, StateT, ViewT]):
    """Pure functions over a frozen state.

    A dice game has a `roll` action with `faces`, and every game has `adjust`.
    Options that only the printed copy can tell go in an option called `my_copy`.
    """

    name: str
    title: str
    players: range
    dice: tuple[Die, ...] = ()
    is_cooperative = False
    bgg_id: int | None = None  # at BoardGameGeek
    awards: Mapping[str, str] = MappingProxyType({})  # by the figure whose highest total earns each
    options_model: type[OptionsT]
    view_model: type[ViewT]
    moves: Mapping[type[Action], Callable[[StateT, Any], Outcome[StateT]]]

    @abstractmethod
    def start(self, players: int, options: OptionsT) -> Outcome[StateT]: ...

    def apply(self, state: StateT, action: Action) -> Outcome[StateT]:
        """Raises `MalformedError` or `IllegalMoveError`."""
        return self.moves[type(action)](state, action)

    @abstractmethod
    def prompt(self, state: StateT) -> Prompt: ...

    @abstractmethod
    def view(self, state: StateT, open_seats: Container[int]) -> ViewT:
        """What somebody sees who may know the secrets of `open_seats`. Built from an allow-list."""

    @abstractmethod
    def counters(self, state: StateT) -> Sequence[Counter]:
        """All that `adjust` can set. Nothing secret."""

    @abstractmethod
    def standings(self, state: StateT) -> Sequence[Standing] | None:
        """The result, best first, or None while the game goes on."""

    def still_fits(self, state: StateT, action: Action, step: str) -> bool:
        """Whether an action made at `step` means the same here, after an earlier entry has changed."""
        return step == self.prompt(state).step

    def private_to(self, state: StateT, action: Action) -> int | None:
        """The seat whose holder alone may enter or undo this action now."""
        return None

    def things_to_move(self, before: StateT, after: StateT) -> Sequence[Sentence]:
        """What to move on the table when an undo or a correction leads from one state to the other."""
        return ()

    def my_copy(self, state: StateT) -> Input | None:
        """What the owner has said about the printed copy, to be remembered for the next game."""
        return None

    def chores(self, state: StateT) -> Sequence[Chore]:
        """What the buttons do now. While a throw is awaited, the numbered ones enter it instead."""
        return ()

    def dial(self, state: StateT) -> Dial | None:
        return None

    def uses(self, state: StateT, die: str) -> Sequence[Use]:
        """What a throw of this die could be for, though it is not awaited."""
        return ()

    def is_due_later(self, state: StateT, die: str) -> bool:
        """Whether this die follows the awaited one, so that seeing it means a throw was missed."""
        return False

    def is_grave(self, before: StateT, after: StateT) -> bool:
        """Whether a throw with this effect must be confirmed: it ends the game or knocks a player out."""
        return self.standings(after) is not None

    def feats(self, state: StateT) -> Feats:
        """What the records keep of a finished game, beside its standings."""
        return Feats()

    def gauge(self, state: StateT) -> Gauge | None:
        """How everybody stands now, for the chart of how the game went. Nothing secret."""
        return None


AnyGame = Game[Any, Any, Any]
