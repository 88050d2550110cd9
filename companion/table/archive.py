"""The games and players of every evening: looking them up, and keeping them in order."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from companion.games import Gauge
from companion.store import Pictures, Store, StoredGame, StoredPlayer, same_name_key

from .history import REWRITES, Rulings, retold_by
from .open_games import CURRENT_GAME, OpenGames, switches_key
from .refusals import Refusal, RefusedError, as_refusals
from .requests import Renaming
from .timeline import LogEntry, Timeline


class Archive:
    """`looking` takes the table's lock. So does `changing`, which afterwards tells the listeners."""

    def __init__(
        self,
        store: Store,
        pictures: Pictures,
        games: OpenGames,
        changing: Callable[[], AbstractContextManager[None]],
        looking: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._store, self._pictures, self._games = store, pictures, games
        self._changing, self._looking = changing, looking

    def games(self, *, skip: int = 0, most: int = -1) -> list[StoredGame]:
        """Newest first."""
        with as_refusals():
            return self._store.games(skip=skip, most=most)

    def game(self, game_id: str) -> StoredGame:
        with as_refusals():
            return self._games.header(game_id)

    def roster(self) -> list[StoredPlayer]:
        """All who have played, the most recent first."""
        with as_refusals():
            return self._store.roster()

    def player(self, player_id: int) -> StoredPlayer:
        if found := next((player for player in self.roster() if player.id == player_id), None):
            return found
        raise RefusedError(Refusal.UNKNOWN, f"There is no player {player_id}.")

    def public_log(self, game: StoredGame) -> list[LogEntry]:
        """With no secret that is still to be revealed, not even an unclaimed seat's."""
        with self._looking():
            game, entries = self.game(game.id), list(self._store.entries(game.id))
        rewrites = [entry for entry in entries if entry.type in REWRITES]
        names = [player.name for player in game.players]
        revealed = range(len(names) if game.digest.result else 0)
        return list(map(Timeline(Rulings.of(rewrites), retold_by(rewrites), names, revealed).tell, entries))

    def gauges(self, game_id: str) -> Sequence[Gauge]:
        """How everybody stood after each entry in force."""
        with self._looking():
            match = self._games.open(game_id)
            game, states = match.snapshot.game, match.states
        return [gauge for state in states if (gauge := game.gauge(state))]

    def park(self, game_id: str, *, abandon: bool = False) -> None:
        """Take a game off the table. Resuming it brings it back, abandoned or not."""
        with self._changing():
            game = self.game(game_id)
            if abandon and game.digest.result:
                raise RefusedError(Refusal.ILLEGAL, "That game is finished. It can be marked as practice.")
            self._put_away(game_id, lambda: self._store.update_game(replace(game, abandoned=abandon)))

    def delete(self, game_id: str) -> None:
        """Players who have no other game go with it."""

        def erase() -> None:
            self._store.delete_game(game_id)
            self._store.set_setting(switches_key(game_id), None)

        with self._changing():
            pictures = self._store.pictures(self.game(game_id).id)
            self._put_away(game_id, erase)
        for picture in pictures:
            self._pictures.delete(picture)

    def mark_practice(self, game_id: str, *, practice: bool) -> None:
        with self._changing():
            with self._store.transaction():
                self._store.update_game(replace(self.game(game_id), practice=practice))
            self._games.refresh()

    def rename(self, player_id: int, renaming: Renaming) -> StoredPlayer:
        with self._changing():
            player, key = self.player(player_id), same_name_key(renaming.name)
            if any(other != player and same_name_key(other.name) == key for other in self.roster()):
                message = f"There is already a player called {renaming.name}. If they are one, merge them."
                raise RefusedError(Refusal.ILLEGAL, message)
            with self._store.transaction():
                self._store.rename(player_id, renaming.name)
            self._games.refresh()
        return replace(player, name=renaming.name)

    def merge(self, player_id: int, into: int) -> StoredPlayer:
        """Give all of one player's games to another, who remains."""
        with self._changing():
            player, other = self.player(player_id), self.player(into)
            if player == other:
                raise RefusedError(Refusal.ILLEGAL, "Choose two different players to merge.")
            if met := next((g for g in self.games() if player in g.players and other in g.players), None):
                names = f"{player.name} and {other.name}"
                raise RefusedError(Refusal.ILLEGAL, f"{names} sat in the same game, on {met.created[:10]}.")
            with self._store.transaction():
                self._store.merge(player_id, into)
            self._games.refresh()
        return other

    def _put_away(self, game_id: str, write: Callable[[], None]) -> None:
        is_current = self._games.is_current(game_id)
        with self._store.transaction():
            write()
            if is_current:
                self._store.set_setting(CURRENT_GAME, None)
        if is_current:
            self._games.follow(None)
        self._games.refresh()
