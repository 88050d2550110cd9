"""Score the tracker on films of many throws, from every frame and from every third.

    python -m scripts.score_films FILM...

A FILM is a folder with `throws.mp4`, `throws.csv` and, unless its dice have pips, `teach/DIE/FACE/*.jpg`.
The table has a row for each throw: the seconds at which the dice were `released` and lay `still`, the thrown
`faces` (? for a cocked die), and the faces of lying dice that were `knocked`.
"""

import bisect
import csv
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import click
import cv2

from firmware_bridge import open_camera
from vision_models import PRINTED_DICE, DiceError, DiceSet, Reader, Throw, Tracker, load_picture, printed_dice

STEPS = (1, 3)
_VERDICTS = ("clean", "asked", "missed", "wrong")


@dataclass
class Score:
    verdicts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)  # seconds from rest to the report of each clean throw

    @property
    def slow(self) -> float:
        """The 95th percentile of the delays."""
        return statistics.quantiles(self.delays, n=20, method="inclusive")[-1]

    def __str__(self) -> str:
        counts = ", ".join(f"{self.verdicts[name]} {name}" for name in _VERDICTS)
        return f"{counts}; 95% within {self.slow:.2f} s"


def taught_from(folder: Path) -> DiceSet:
    """The die that a folder of `FACE/*.jpg` teaches. As in `companion teach`, a poor photo is left out."""
    teacher, examples = Reader(), []
    for photo in sorted(folder.glob("*/*.jpg")):
        with suppress(DiceError):
            examples += teacher.examples(load_picture(photo)[0], photo.parent.name)
    return DiceSet(folder.name, tuple(examples))


def reader_for_film(film: Path) -> Reader:
    """The reader that a game gets once the film's dice have been taught."""
    dice = []
    for die in sorted(film.glob("teach/*")):
        dice += [taught_from(die), *([printed_dice(die.name)] if die.name in PRINTED_DICE else [])]
    return Reader(dice, pips=not dice)


def _verdict(row: dict[str, str], reports: Sequence[Throw]) -> str:
    """What the players meet. The table asks about an unsure die, and about a report with a die too many."""
    thrown, dice = row["faces"].split(), [die for report in reports for die in report.dice]
    flat, sure = (
        Counter(face for face in thrown if face != "?"),
        Counter(die.face for die in dice if die.sure),
    )
    if sure <= flat:
        if sure == flat and len(dice) == len(thrown):
            return "clean"
        return "missed" if all(die.sure for die in dice) else "asked"
    only_knocked = sure <= flat + Counter(row["knocked"].split())
    return "asked" if only_knocked and len(reports) == 1 and len(dice) > len(thrown) else "wrong"


def score_film(film: Path) -> dict[int, Score]:
    """The score for each of `STEPS`. A report belongs to the throw that was last released before it."""
    with (film / "throws.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    releases, reader = [float(row["released"]) for row in rows], reader_for_film(film)
    trackers = {step: Tracker(reader) for step in STEPS}
    reports: dict[tuple[int, int], list[Throw]] = defaultdict(list)
    with open_camera(str(film / "throws.mp4")) as camera:
        for number, shot in enumerate(iter(camera.read, None)):
            for step, tracker in trackers.items():
                if number % step == 0 and (throw := tracker.feed(*shot)):
                    reports[step, max(0, bisect.bisect(releases, throw.time) - 1)].append(throw)
    scores = {step: Score() for step in STEPS}
    for step, score in scores.items():
        for index, row in enumerate(rows):
            score.verdicts[verdict := _verdict(row, reports[step, index])] += 1
            if verdict == "clean":
                score.delays.append(reports[step, index][-1].time - float(row["still"]))
    return scores


@click.command(help=__doc__)
@click.argument("films", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(films: tuple[Path, ...]) -> None:
    cv2.setNumThreads(1)
    totals = {step: Score() for step in STEPS}
    for film in films:
        for step, score in score_film(film).items():
            click.echo(f"{film.name}, one frame in {step}: {score}")
            totals[step].verdicts += score.verdicts
            totals[step].delays += score.delays
    for step, total in totals.items():
        click.echo(f"All, one frame in {step}: {total}")


if __name__ == "__main__":
    main()
