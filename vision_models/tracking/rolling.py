"""What is known of how dice came into the tray: when they rolled, how many, and along which paths."""

import math
from collections import deque
from collections.abc import Sequence

from .paths import Paths
from .tracks import Track

_GAP_SECONDS = 0.45  # without a rolling die in sight, which parts one run of rolling from the next
_HIDDEN_SECONDS = 2.5  # for which a die that rolled may stay under a hand
_THROWS_REMEMBERED = 24
_HABIT = 3  # throws in a row


class Rolling:
    def __init__(self) -> None:
        self.since: float | None = None  # when the present run began, if any die has been seen to roll
        self.last_at = -math.inf
        self.most_at_once = 0  # new dice in one frame of that run
        self.paths = Paths()
        self.habit: deque[int] = deque(maxlen=_THROWS_REMEMBERED)  # how many dice each of the last throws had

    @property
    def expected_count(self) -> int:
        """How many dice were seen in this run, or the last throw had if that is more."""
        return max([self.most_at_once, *list(self.habit)[-1:]])

    def is_habit(self, count: int) -> bool:
        """Whether the last few throws all had this many dice."""
        return list(self.habit)[-_HABIT:] == [count] * _HABIT

    def note(self, rolled: Sequence[Track], arrived: Sequence[Track], time: float) -> None:
        """`rolled` were seen to move by themselves. A run goes on for as long as `arrived` dice await it."""
        if rolled:
            first = min(new.since for new in rolled)
            is_later = first - self.last_at > _GAP_SECONDS and all(new.since >= first for new in arrived)
            if self.since is None or is_later:
                self.since, self.most_at_once = first, 0
            self.last_at = max(self.last_at, *(new.since for new in rolled))
        elif time - self.last_at > _HIDDEN_SECONDS and not arrived:
            self.since = None

    def end(self, count: int) -> None:
        """The run was a throw of `count` dice."""
        self.since, self.most_at_once = None, 0
        self.habit.append(count)
