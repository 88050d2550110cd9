"""How one game went."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from companion.games import Gauge
from companion.store import StoredGame


@dataclass(frozen=True)
class Chart:
    """A line for each seat, with a value at each moment."""

    title: str
    moments: Sequence[str]
    lines: Sequence[Sequence[int]]


def charts(game: StoredGame, gauges: Sequence[Gauge]) -> list[Chart]:
    """The game's own gauge through time, and the final score as it builds up; whichever there are."""
    found = []
    points = [list(stretch)[-1] for _, stretch in groupby(gauges, lambda gauge: gauge.moment)]
    if len({point.values for point in points}) > 1:
        lines = list(zip(*(point.values for point in points), strict=True))
        found.append(Chart(points[-1].label, [point.moment for point in points], lines))
    if (result := game.digest.result) and result.categories:
        totals = [
            list(accumulate(sheet, initial=0)) for sheet in zip(*result.categories.values(), strict=True)
        ]
        found.append(Chart("The score, added up", ["Start", *result.categories], totals))
    return found
