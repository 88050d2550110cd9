"""One open game: checks each action, saves it, and only then changes what everybody sees."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import JsonValue, ValidationError

from companion.games import GAMES, Action, AnyGame, Sentence
from companion.store import Author, Digest, Entry, Store, StoredGame, StoreError

from .actor import Actor
from .calendar import Calendar
from .digest import result_of, tally_dice
from .history import REWRITES, Change, History, to_lines
from .refusals import Refusal, RefusedError, as_refusals
from .requests import Correct, Envelope, Undo, stored
from .rewriting import propose_rewrite, require_own
from .snapshot import Final, Snapshot

_MOST_ENTRIES = 20_000  # a long game makes 400; a restart replays them all


def my_copy_key(game: AnyGame) -> str:
    return f"my-copy/{game.name}"


class Match:
    """Not thread-safe: the table calls it under its lock, and others read `snapshot`."""

    def __init__(self, store: Store, header: StoredGame, calendar: Calendar) -> None:
        if header.game not in GAMES:
            raise RefusedError(Refusal.READ_ONLY, f"This release cannot open a game of {header.game}.")
        self._store = store
        self._calendar = calendar
        entries: list[Entry] = []
        damage = None
        try:
            entries.extend(store.entries(header.id))
        except StoreError as error:
            damage = str(error)
        try:
            final = Final.model_validate_json(kept) if (kept := store.final(header.id)) else None
        except ValidationError:
            final, damage = None, "Its result is damaged."
        self._history = history = History(GAMES[header.game], entries)
        self.snapshot = Snapshot(
            header=header,
            game=history.game,
            state=history.state,
            revision=len(entries),
            entries=history.entries,
            rulings=history.rulings,
            retold=history.retold,
            latest=history.latest,
            final=final,
            problem=damage or history.problem,
            holders=store.holders(header.id),
            askers={},
        )

    @property
    def states(self) -> Sequence[object]:
        return self._history.states

    def submit(
        self, action: Action, envelope: Envelope, actor: Actor, *, picture: str | None = None
    ) -> Entry | None:
        """The new entry, or None if this is a retry of one that has landed."""
        if earlier := self._history.by_client_id.get(envelope.id):
            if earlier.action != stored(action):
                message = f"That id belongs to entry {earlier.number}. Give each new action a new id."
                raise RefusedError(Refusal.STALE, message)
            return None
        self._require_writable()
        if envelope.prompt not in (None, self.snapshot.prompt_id):
            raise RefusedError(Refusal.STALE, "The game has moved on since that prompt. Look again.")
        entry = self._draft(envelope.id, stored(action), actor).model_copy(update={"picture": picture})
        with as_refusals(self.snapshot.names):
            if isinstance(action, Undo | Correct):
                change = propose_rewrite(self._history, self.snapshot, entry, action, actor)
            else:
                require_own(self.snapshot, action, actor)
                change = self._history.append(entry, action)
            return self._commit(change, self.snapshot.holders)

    def seat(self, holders: Mapping[int, str], actor: Actor, news: Sentence | None = None) -> None:
        """Save who holds each seat. With `news`, the timeline announces it."""
        with as_refusals():
            if news and not self.snapshot.problem:
                entry = self._draft(secrets.token_hex(16), {"type": "seat"}, actor)
                self._commit(
                    self._history.announce(entry.model_copy(update={"lines": to_lines([news])})), holders
                )
                return
            with self._store.transaction():
                self._store.set_holders(self.snapshot.header.id, holders)
        self.snapshot = replace(self.snapshot, holders=holders)

    def _require_writable(self) -> None:
        if problem := self.snapshot.problem:
            message = f"This game is read-only. {Sentence(problem).told(self.snapshot.names)}"
            raise RefusedError(Refusal.READ_ONLY, message)
        if self.snapshot.revision >= _MOST_ENTRIES:
            message = f"This game’s log is full, at {_MOST_ENTRIES:,} entries. Start a new game."
            raise RefusedError(Refusal.READ_ONLY, message)

    def _draft(self, client_id: str, action: dict[str, JsonValue], actor: Actor) -> Entry:
        snapshot = self.snapshot
        return Entry(
            number=snapshot.revision + 1,
            client_id=client_id,
            at=self._calendar.now(),
            author=Author(kind=actor.kind, seat=snapshot.seat_of(actor)),
            action=action,
            lines=(),
            step=snapshot.game.prompt(snapshot.state).step,
            prompt=snapshot.prompt_entry,
        )

    def _commit(self, change: Change, holders: Mapping[int, str]) -> Entry:
        before, history, game = self.snapshot, self._history, self.snapshot.game
        entry = change.entry
        if entry.slot or game.prompt(change.state).step != entry.step:
            entry = entry.model_copy(update={"prompt": entry.number})
        final = before.final if change.state is before.state else self._final(change.state)
        header = replace(before.header, digest=self._digest(replace(change, entry=entry), final))
        my_copy = game.my_copy(change.state)
        with self._store.transaction():
            self._store.append(before.header.id, entry)
            if header != before.header:
                self._store.update_game(header)
            if final is not before.final:
                self._store.set_final(before.header.id, final.model_dump_json() if final else None)
            if my_copy != game.my_copy(before.state):
                self._store.set_setting(
                    my_copy_key(game), my_copy.model_dump(mode="json") if my_copy else None
                )
            if holders != before.holders:
                self._store.set_holders(before.header.id, holders)
        history.accept(replace(change, entry=entry))
        self.snapshot = replace(
            before,
            header=header,
            state=history.state,
            revision=entry.number,
            rulings=history.rulings,
            retold=history.retold,
            latest=history.latest,
            final=final,
            holders=holders,
        )
        return entry

    def _digest(self, change: Change, final: Final | None) -> Digest:
        before, entry = self.snapshot, change.entry
        digest = before.header.digest
        if entry.slot or entry.type in REWRITES:
            digest = digest.model_copy(
                update={"dice": tally_dice([*self._history.rolls, entry], change.rulings)}
            )
        if final is not before.final:
            ended = digest.result.ended if digest.result else entry.at
            result = result_of(before.game, change.state, final.standings, ended) if final else None
            digest = digest.model_copy(update={"result": result})
        return digest

    def _final(self, state: object) -> Final | None:
        game = self.snapshot.game
        if (standings := game.standings(state)) is None:
            return None
        view = game.view(state, range(len(self.snapshot.names)))
        return Final(table=view.model_dump(mode="json"), standings=list(standings))
