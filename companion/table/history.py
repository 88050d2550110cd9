"""A game's log and its replay. State is what the entries still in force add up to."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import JsonValue

from companion.games import Action, AnyGame, IllegalMoveError, MalformedError, Outcome, Sentence, parse
from companion.store import Entry, Line, Slot

from .guard import guarded
from .refusals import RefusedError
from .requests import Note, parse_action

REWRITES = ("undo", "correct")
_NOT_REPLAYED = (*REWRITES, "seat")


def to_lines(sentences: Iterable[Sentence]) -> tuple[Line, ...]:
    return tuple(Line(text=each.text, private=each.private, owner=each.owner) for each in sentences)


def to_sentences(lines: Iterable[Line]) -> list[Sentence]:
    return [Sentence(line.text, line.private, line.owner) for line in lines]


def retold_by(rewrites: Iterable[Entry]) -> dict[int, tuple[Line, ...]]:
    """The newest words of each entry whose outcome an undo or a correction has changed."""
    return {number: lines for rewrite in rewrites for number, lines in rewrite.retold.items()}


def awaited_slot(game: AnyGame, state: object) -> Slot | None:
    awaited = game.prompt(state).awaited
    if awaited is None:
        return None
    return Slot(die=awaited.die, seat=awaited.seat, purpose=awaited.purpose, purpose_id=awaited.purpose_id)


def play(game: AnyGame, state: object, action: Action) -> Outcome[Any]:
    if isinstance(action, Note):
        return Outcome(state, [Sentence.verbatim(action.text)])
    return game.apply(state, action)


@dataclass(frozen=True)
class Rulings:
    """What the undos and corrections, taken together, have done to the other entries."""

    fallen: frozenset[int] = frozenset()
    corrections: Mapping[int, Entry] = field(default_factory=dict)  # by the entry that each corrects

    @classmethod
    def of(cls, rewrites: Sequence[Entry]) -> "Rulings":
        fallen: set[int] = set()
        corrections: dict[int, Entry] = {}
        for rewrite in reversed(rewrites):  # a later rewrite decides whether an earlier one counts
            if rewrite.number in fallen or rewrite.target is None:
                continue
            fallen.update(rewrite.dropped)
            if rewrite.type == "undo":
                fallen.add(rewrite.target)
            else:
                corrections.setdefault(rewrite.target, rewrite)
        return cls(frozenset(fallen), corrections)

    def is_undone(self, entry: Entry) -> bool:
        return entry.number in self.fallen or (entry.type == "correct" and entry.target in self.fallen)

    def action_of(self, entry: Entry) -> Mapping[str, JsonValue]:
        """The entry's action, as last corrected."""
        correction = self.corrections.get(entry.number)
        corrected = correction.action["action"] if correction else None
        return corrected if isinstance(corrected, dict) else entry.action

    def faces_of(self, roll: Entry) -> list[str]:
        """Empty for a roll that was entered as a total."""
        faces = self.action_of(roll).get("faces")
        return [str(face) for face in faces] if isinstance(faces, list) else []


@dataclass(frozen=True)
class Played:
    """An entry in force, with the state that it led to."""

    number: int
    outcome: Outcome[Any]


@dataclass(frozen=True)
class Change:
    """A new entry that is not yet saved. The game would keep `kept` played entries, then have `tail`."""

    entry: Entry
    state: Any
    kept: int
    tail: Sequence[Played]
    rulings: Rulings


class History:
    """Keeps the state after every entry in force, so that an undo replays only what follows its target.

    `entries` only grows, and `rulings` and `retold` are replaced and never changed,
    so a reader that holds them needs no lock.
    """

    def __init__(self, game: AnyGame, entries: Sequence[Entry]) -> None:
        self.game = game
        self.entries = list(entries)
        self.by_client_id = {entry.client_id: entry for entry in entries}
        self._rewrites = [entry for entry in entries if entry.type in REWRITES]
        self.rulings = Rulings.of(self._rewrites)
        self.retold = retold_by(self._rewrites)
        self.rolls = [entry for entry in entries if entry.slot]
        self._played: list[Played] = []
        self.problem: str | None = None
        if not entries or entries[0].type != "start":
            self.problem = "Its log has lost its first entry."
            return
        try:
            with guarded(game):
                for entry in entries:
                    if self._is_replayed(entry, self.rulings):
                        self._played.append(self._replay(entry, self.state, self.rulings))
        except (IllegalMoveError, MalformedError, RefusedError) as error:
            self.problem = f"Entry {entry.number} cannot be replayed: {error}"

    @property
    def state(self) -> Any:
        """None if not even the start can be replayed."""
        return self._played[-1].outcome.state if self._played else None

    @property
    def states(self) -> list[Any]:
        """After each entry in force."""
        return [played.outcome.state for played in self._played]

    @property
    def latest(self) -> int | None:
        """The latest action still in force. An undo is never one, nor is the start."""
        standing = (c.number for c in self.rulings.corrections.values() if not self.rulings.is_undone(c))
        number = max(self._played[-1].number if self._played else 1, *standing, 1)
        return number if number > 1 else None

    def lines(self, number: int) -> tuple[Line, ...]:
        return self.retold.get(number, self.entries[number - 1].lines)

    def origin(self, entry: Entry) -> Entry:
        """The action that an undo, a redo or a correction is about."""
        while entry.target is not None:
            entry = self.entries[entry.target - 1]
        return entry

    def announce(self, entry: Entry) -> Change:
        """Add an entry that has no bearing on the game."""
        return Change(entry, self.state, len(self._played), (), self.rulings)

    def append(self, entry: Entry, action: Action) -> Change:
        outcome = play(self.game, self.state, action)
        slot = awaited_slot(self.game, self.state) if action.type == "roll" else None
        entry = entry.model_copy(update={"lines": to_lines(outcome.sentences), "slot": slot})
        return Change(entry, outcome.state, len(self._played), [Played(entry.number, outcome)], self.rulings)

    def rewrite(self, entry: Entry) -> Change:
        """Replay as if this undo or correction were in the log. Entries that no longer fit are dropped."""
        old, new = self.rulings, Rulings.of([*self._rewrites, entry])
        origin = self.origin(entry).number
        first = min({origin, *(old.fallen ^ new.fallen)})
        kept = bisect_left(self._played, first, key=lambda played: played.number)
        state = self._played[kept - 1].outcome.state
        tail, dropped = [], []
        for later in self.entries[first - 1 :]:
            if not self._is_replayed(later, new):
                continue
            try:
                tail.append(self._replay(later, state, new, must_fit=True))
                state = tail[-1].outcome.state
            except (IllegalMoveError, MalformedError):
                if later.number == origin:
                    raise
                dropped.append(later.number)
        told = {played.number: to_lines(played.outcome.sentences) for played in tail}
        retold = {number: lines for number, lines in told.items() if lines != self.lines(number)}
        entry = entry.model_copy(update={"dropped": tuple(dropped), "retold": retold})
        return Change(entry, state, kept, tail, replace(new, fallen=new.fallen.union(dropped)))

    def accept(self, change: Change) -> None:
        """Make a change that has been saved."""
        entry = change.entry
        self.entries.append(entry)
        self.by_client_id[entry.client_id] = entry
        self._played[change.kept :] = change.tail
        self.rulings = change.rulings
        if entry.type in REWRITES:
            self._rewrites.append(entry)
        if entry.slot:
            self.rolls.append(entry)
        if entry.retold:
            self.retold = self.retold | entry.retold

    @staticmethod
    def _is_replayed(entry: Entry, rulings: Rulings) -> bool:
        return entry.number not in rulings.fallen and entry.type not in _NOT_REPLAYED

    def _replay(self, entry: Entry, state: object, rulings: Rulings, *, must_fit: bool = False) -> Played:
        game = self.game
        if entry.type == "start":
            players = entry.action["players"]
            options = parse(game.options_model, entry.action["options"])
            return Played(entry.number, game.start(len(players) if isinstance(players, list) else 0, options))
        action = parse_action(game, rulings.action_of(entry))
        if entry.slot and not ((slot := awaited_slot(game, state)) and slot.key == entry.slot.key):
            raise IllegalMoveError("The game is not waiting for the throw that this roll answered.")
        if must_fit and not isinstance(action, Note) and not game.still_fits(state, action, entry.step):
            raise IllegalMoveError("That entry belongs to another moment of the game.")
        return Played(entry.number, play(game, state, action))
