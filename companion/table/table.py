"""The one writer. Every phone, script and device acts through it."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from pydantic import JsonValue, TypeAdapter

from companion.games import Die, parse
from companion.store import Backups, DamagedError, Pictures, Store, StoredGame

from . import views
from .actor import CAMERA, Actor
from .archive import Archive
from .calendar import Calendar
from .open_games import CURRENT_GAME, OpenGames, switches_key
from .refusals import Refusal, RefusedError, as_refusals
from .requests import Again, DiceSwitches, Envelope, NewGame, SeatChange, Settlement, Sides, parse_action
from .seats import change_seat
from .snapshot import Snapshot
from .starting import is_retry, same_again, start_game
from .state import DeviceStatus, ReaderStatus, TableState
from .throws import Fate, Throw, ThrownDie, in_game_faces
from .timeline import LogEntry

_SIDES_KEY = "my-copy/sides"
_SIDES = TypeAdapter(dict[str, tuple[str, ...]])


class Table:
    """Thread-safe. One lock covers deduplicate, apply, commit and swap; views are built outside it.

    Every method raises `RefusedError`, and nothing else, for a request that it will not carry out.
    """

    def __init__(
        self,
        store: Store,
        pictures: Pictures,
        *,
        learn: Callable[[ThrownDie], None] = lambda die: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`learn` hears of each die whose face a player has put right or settled."""
        self._learn = learn
        self._sides: dict[str, tuple[str, ...]] = {}
        self.pictures = pictures
        self.calendar = Calendar()
        self._devices: dict[str, DeviceStatus] = {}
        self._store = store
        self._lock = threading.Lock()
        self._news = threading.Condition()
        self._closed = False
        self._reader = ReaderStatus()
        self._games = OpenGames(store, self.calendar, clock)
        self.archive = Archive(store, pictures, self._games, partial(self._changing, CAMERA), self._looking)
        self._load()
        self._state = self._next_state(0)

    # Looking

    @property
    def state(self) -> TableState:
        return self._state

    scene = state  # its name in release 0.1

    def wait(self, version: int, timeout: float) -> TableState | None:
        """The state, once it is newer than `version` or the time is up. None when the table has closed."""
        if any(map(self._games.router.has_expired, self._state._throws)):
            with self._changing(CAMERA):
                pass
        with self._news:
            self._news.wait_for(lambda: self._closed or self._state.version > version, timeout)
        return None if self._closed else self._state

    def close(self) -> None:
        """Send the listeners away."""
        with self._news:
            self._closed = True
            self._news.notify_all()

    def view(self, game_id: str, actor: Actor) -> views.GameView:
        state = self._state
        return state._view_of(self._snapshot(game_id, state), actor)

    def log(
        self, game_id: str, actor: Actor, *, last: int | None = None, most: int | None = None
    ) -> list[LogEntry]:
        """Oldest first: the `most` entries up to entry `last`, or all."""
        return views.log(self._snapshot(game_id, self._state), actor, last=last, most=most)

    def summaries(self, games: Iterable[StoredGame]) -> list[views.GameSummary]:
        current = self._state.game_id
        return [views.summary(game, current=game.id == current) for game in games]

    # Acting

    def create(self, request: NewGame, actor: Actor) -> views.GameView:
        with self._changing(actor):
            header = self._store.game_made_by(request.id) if request.id else None
            if header is None:
                current = self._state._game
                previous = current.header if current else self._store.newest_game()
                header = start_game(self._store, request, actor, previous, self.calendar.now())
                self._games.follow(self._games.open(header.id))
            elif not is_retry(request, header):
                raise RefusedError(
                    Refusal.STALE, "That id belongs to another game. Give each new game a new id."
                )
        return self.view(header.id, actor)

    def again(self, game_id: str, again: Again, actor: Actor) -> views.GameView:
        """Start a game for the players of another."""
        with self._looking():
            request = same_again(self._store, self._games.header(game_id), again)
        return self.create(request, actor)

    def resume(self, game_id: str, actor: Actor) -> views.GameView:
        """Make a game the current one."""
        with self._changing(actor):
            if (match := self._games.open(game_id)) is not self._games.current:
                with self._store.transaction():
                    self._store.set_setting(CURRENT_GAME, game_id)
                    self._store.update_game(replace(match.snapshot.header, abandoned=False))
                self._games.follow(match)
                self._games.refresh()
        return self.view(game_id, actor)

    def restore(self, backups: Backups, source: IO[bytes]) -> Path:
        """Put a backup in the place of all games, and return the file in which they are kept."""
        with as_refusals(), ExitStack() as stack:
            try:
                unpacked = stack.enter_context(backups.unpacked(source))
            except DamagedError as error:
                raise RefusedError(Refusal.MALFORMED, str(error)) from error
            with self._changing(CAMERA):
                try:
                    return backups.restore(unpacked, self.calendar.now())
                finally:
                    self._load()

    def submit(self, game_id: str, data: Mapping[str, JsonValue], actor: Actor) -> views.GameView:
        """Carry out an action, given as JSON data with its `id`. It is on the disk when this returns."""
        game = self._snapshot(game_id, self._state).game
        with as_refusals():
            envelope = parse(Envelope, {k: v for k, v in data.items() if k in Envelope.model_fields})
            action = parse_action(game, {k: v for k, v in data.items() if k not in Envelope.model_fields})
        with self._changing(actor):
            match = self._games.open(game_id)
            prompt = match.snapshot.prompt_id
            entry = match.submit(action, envelope, actor)
            if entry and entry.slot and match is self._games.current:
                self._games.router.roll_was_tapped(prompt)
        if (
            entry
            and entry.type == "correct"
            and (roll := self.log(game_id, actor, last=entry.target, most=1)[0].roll)
        ):
            for throw in self._state._throws:
                if throw.id == roll.picture:
                    self._teach(throw.lessons(roll.faces, throw.dice))
        return self.view(game_id, actor)

    def change_seat(self, game_id: str, seat: int, change: SeatChange, actor: Actor) -> views.GameView:
        with self._changing(actor):
            change_seat(self._games.open(game_id), seat, change, actor)
        return self.view(game_id, actor)

    # Dice

    def throw(
        self,
        dice: Sequence[ThrownDie],
        *,
        picture: bytes | None = None,
        prompt: str | None = None,
        by: Actor = CAMERA,
    ) -> views.ThrowView:
        """Take a throw from a reader. `prompt` is the one that stood while the dice were in the air.

        Faces that a player enters `by` another device add up likewise, and are never paused or doubted.
        """
        throw_id = secrets.token_hex(8)
        if picture:
            self.pictures.hold(throw_id, picture)
        with self._changing(CAMERA):
            kinds = self._state.dice
            named = tuple(in_game_faces(die, kinds) for die in dice)
            throw = Throw(
                throw_id, tuple(dice), named, picture=throw_id if picture else None, prompt=prompt, by=by
            )
            self._games.router.arrive(throw)
        return self._throw_view(throw)

    def settle(self, throw_id: str, settlement: Settlement, actor: Actor) -> views.ThrowView:
        with self._changing(actor):
            throw = self._games.router.settle(throw_id, settlement, actor)
        # Several faces pressed on buttons come in no order, so they do not say which die showed which.
        is_unordered = actor.kind in ("buttons", "serial-box") and len(throw.dice) > 1
        if settlement.do == "accept" and not is_unordered:
            self._teach(throw.lessons(throw.faces, throw.seen))
        return self._throw_view(throw)

    def set_sides(self, name: str, sides: Sides, actor: Actor) -> Die:
        """Remember what the six sides of the owner's die show."""
        die = self._state.die(name)
        with self._changing(actor):
            known = self._sides | {name: sides.of(die)}
            with self._store.transaction():
                self._store.set_setting(_SIDES_KEY, _SIDES.dump_python(known, mode="json"))
            self._sides = known
        return self._state.as_owned(die)

    def switch_dice(self, switches: DiceSwitches, actor: Actor) -> DiceSwitches:
        """Change the switches that are given, for the current game."""
        with self._changing(actor):
            switches = self._games.router.switches.model_copy(update=switches.model_dump(exclude_unset=True))
            if game_id := self._state.game_id:
                with self._store.transaction():
                    self._store.set_setting(switches_key(game_id), switches.model_dump(mode="json"))
            self._games.router.switches = switches
        return switches

    def report(self, status: ReaderStatus) -> None:
        """Tell everybody what the camera is doing."""
        if status != self._reader:
            with self._changing(CAMERA):
                self._reader = status

    def report_device(self, status: DeviceStatus) -> None:
        """Tell everybody the state of a device other than the camera."""
        if status != self._devices.get(status.name):
            with self._changing(CAMERA):
                self._devices[status.name] = status

    @contextmanager
    def _looking(self) -> Iterator[None]:
        with self._lock, as_refusals():
            yield

    @contextmanager
    def _changing(self, actor: Actor) -> Iterator[None]:
        with self._looking():
            yield
            self._games.router.route(actor)
            before, self._state = self._state, self._next_state(self._state.version + 1)
            applied = _applied(self._state) - _applied(before)
        with self._news:
            self._news.notify_all()
        for picture in applied:
            self.pictures.keep(picture)

    def _next_state(self, version: int) -> TableState:
        snapshot = self._games.current.snapshot if self._games.current else None
        return TableState(
            version,
            self._reader,
            tuple(self._devices.values()),
            self._games.router.switches,
            self._sides,
            snapshot,
            self._games.router.throws,
        )

    def _load(self) -> None:
        self._sides = _SIDES.validate_python(self._store.setting(_SIDES_KEY) or {})
        self._games.load()

    def _snapshot(self, game_id: str, state: TableState) -> Snapshot:
        if state._game and state._game.header.id == game_id:
            return state._game
        with self._looking():
            return self._games.open(game_id).snapshot

    def _teach(self, lessons: Iterable[ThrownDie]) -> None:
        for lesson in lessons:
            self._learn(lesson)

    def _throw_view(self, throw: Throw) -> views.ThrowView:
        state = self._state
        latest = next((each for each in state._throws if each.id == throw.id), None)
        return views.throw_view(latest or replace(throw, fate=Fate.DROPPED), state._game)


def _applied(state: TableState) -> set[str]:
    return {throw.picture for throw in state._throws if throw.picture and throw.fate is Fate.APPLIED}
