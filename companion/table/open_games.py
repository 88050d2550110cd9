"""The games that are in memory."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.games import echo, parse
from companion.store import Store, StoredGame

from .calendar import Calendar
from .match import Match
from .refusals import Refusal, RefusedError, as_refusals
from .requests import DiceSwitches
from .routing import Router

CURRENT_GAME = "current-game"


def switches_key(game_id: str) -> str:
    return f"dice-switches/{game_id}"


class OpenGames:
    """The current game with its throws, and the last other one looked at. The table's lock guards them."""

    def __init__(self, store: Store, calendar: Calendar, clock: Callable[[], float]) -> None:
        self._store, self._calendar, self._clock = store, calendar, clock
        self.current: Match | None = None
        self._other: Match | None = None
        self.router = Router(None, DiceSwitches(), clock)

    def load(self) -> None:
        """Forget all, and follow the game that the store calls current."""
        self.follow(None)
        self._other = None
        if isinstance(current := self._store.setting(CURRENT_GAME), str):
            with suppress(RefusedError), as_refusals():
                self.follow(self.open(current))

    def header(self, game_id: str) -> StoredGame:
        if (header := self._store.game(game_id)) is None:
            raise RefusedError(Refusal.UNKNOWN, f"There is no game {echo(game_id)}.")
        return header

    def open(self, game_id: str) -> Match:
        for match in (self.current, self._other):
            if match and match.snapshot.header.id == game_id:
                return match
        self._other = Match(self._store, self.header(game_id), self._calendar)
        return self._other

    def is_current(self, game_id: str) -> bool:
        return self.current is not None and self.current.snapshot.header.id == game_id

    def follow(self, match: Match | None) -> None:
        stored = self._store.setting(switches_key(match.snapshot.header.id)) if match else None
        self.router = Router(match, parse(DiceSwitches, stored or {}), self._clock)
        self.current, self._other = match, None

    def refresh(self) -> None:
        """Take up a change of names or marks."""
        self._other = None
        if match := self.current:
            match.snapshot = replace(match.snapshot, header=self.header(match.snapshot.header.id))
