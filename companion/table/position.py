"""What a game says of one state. It is asked before saving, so that whatever is saved can be shown."""

from collections.abc import Sequence

from pydantic import BaseModel

from companion.games import AnyGame, ButtonAction, Counter, ProgressRing, Prompt


class Position:
    """Raises whatever the game raises."""

    def __init__(self, game: AnyGame, state: object) -> None:
        self.prompt: Prompt = game.prompt(state)
        self.counters: Sequence[Counter] = list(game.counters(state))
        self.button_actions: Sequence[ButtonAction] = list(game.button_actions(state))
        self.progress_ring: ProgressRing | None = game.progress_ring(state)
        self.my_copy = game.my_copy(state)
        self._game, self._state = game, state
        self._views: dict[frozenset[int], BaseModel] = {}
        if self.prompt.awaited and self.prompt.awaited.die not in (die.name for die in game.dice):
            raise LookupError(f"The game awaits {self.prompt.awaited.die}, which is not one of its dice.")

    def view(self, open_seats: frozenset[int]) -> BaseModel:
        """Built once for all who see the same."""
        if open_seats not in self._views:
            view = self._game.view(self._state, open_seats)
            if not isinstance(view, self._game.view_model):
                raise TypeError(f"The view is not a {self._game.view_model.__name__}.")
            self._views[open_seats] = view
        return self._views[open_seats]
