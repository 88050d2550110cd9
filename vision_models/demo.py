"""A drawn dice tray that stands in for the camera."""

import functools
import itertools
import math
import random
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Floats, Pixels
from .art import colour, design_of, shapes_of
from .cube import PIP_PLACES, Cube, Lamp, draw_cube, draw_shadow, pose, turn
from .dice_set import DiceError
from .printed import printed_cube
from .seen import PIPS

WIDTH, HEIGHT = 640, 480
EDGE = 62  # pixels along a die
LAMP = Lamp(np.array((-0.38, -0.42, 0.82), np.float32), 0.6, 0.12)
UP = np.array((0, 0, 1), np.float32)
_RIM = 26  # pixels
_CAMERA_HEIGHT = 900  # pixels, for the perspective
# Dice land near these places, far enough apart never to touch. Each row is a lane to roll along.
_COLUMNS, _ROWS = (190, 335, 480), (125, 240, 355)
_SCATTER = (26, 10)  # pixels either way
_EMPTY_SECONDS = 0.3  # long enough for a tracker to see that the last dice were taken away
_ROLL_SECONDS = 0.7
_REST_SECONDS = 0.7  # at least, before a waiting throw begins
_MOST_WAITING = 8


@functools.cache
def empty_tray() -> Floats:
    """Teal felt under a lamp, in a dark wooden rim with a brass inlay."""
    generator = np.random.default_rng(0)
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    corner = 34
    beyond_x = np.abs(x - WIDTH / 2) - (WIDTH / 2 - _RIM - corner)
    beyond_y = np.abs(y - HEIGHT / 2) - (HEIGHT / 2 - _RIM - corner)
    outside = (
        np.hypot(beyond_x.clip(0), beyond_y.clip(0)) + np.maximum(beyond_x, beyond_y).clip(None, 0) - corner
    )
    nap = cv2.GaussianBlur(generator.standard_normal((HEIGHT, WIDTH), np.float32), (0, 0), 0.8)
    glow = 1.12 - 0.5 * (np.hypot(x - WIDTH * 0.45, y - HEIGHT * 0.42) / WIDTH * 1.7) ** 2
    felt = (
        colour("#12605f")
        * (glow * (1 + 0.07 * nap) * (1 - 0.55 * np.exp(outside.clip(None, 0) / 11)))[..., None]
    )
    grain = cv2.resize(generator.standard_normal((HEIGHT // 2, 10), np.float32), (WIDTH, HEIGHT))
    wood = colour("#4a2420") * (1.15 + 0.09 * grain - outside.clip(0) / _RIM * 0.4)[..., None]
    wood += (colour("#d9a748") - wood) * (2 - np.abs(outside - 7)).clip(0, 1)[..., None] * 0.85
    tray: Floats = (felt + (wood - felt) * outside.clip(0, 1)[..., None]).astype(np.float32)
    return tray


@functools.cache
def pip_cube(*, dark: bool) -> Cube:
    """Side n shows n + 1 pips."""
    body, ink = (colour(code) for code in (("#23202b", "#f5f1e6") if dark else ("#f4eddc", "#241c28")))
    grid = np.linspace(-1, 1, 80, dtype=np.float32)
    masks = [
        ((0.185 - np.min([np.hypot(grid - x / 2, grid[:, None] - y / 2) for x, y in places], 0)) * 40).clip(
            0, 1
        )
        for places in PIP_PLACES.values()
    ]
    return Cube.of(
        [body + (ink - body) * mask[..., None] for mask in masks], [mask * 0.4 for mask in masks], gloss=0.15
    )


def cube_showing(die: str, face: str, *, dark: bool = False) -> tuple[Cube, int]:
    """A die, and the side of it that has `face`."""
    if die == PIPS:
        if face not in tuple("123456"):
            raise DiceError(f"A pip die has no face “{face}”. Choose from 1 to 6.")
        return pip_cube(dark=dark), int(face) - 1
    shapes_of(die, face)
    others = itertools.cycle(other for other in design_of(die).faces if other not in (face, "blank"))
    return printed_cube(die, [face, *itertools.islice(others, 5)]), 0


def perspective(place: Floats) -> Floats:
    """How a flat die at `place` leans, seen from above the middle of the tray."""
    lean: Floats = (place - np.array((WIDTH / 2, HEIGHT / 2))) / _CAMERA_HEIGHT
    return lean


@dataclass(frozen=True)
class _Roll:
    cube: Cube
    side: int
    end: Floats
    angle: float
    spin: float  # radians about the upright, over the whole roll

    def at(self, progress: float) -> tuple[Floats, Floats, float]:
        """The die's rotation, middle and size when `progress` runs from 0 to 1."""
        remaining = (1 - progress) ** 1.7
        place = self.end - np.array((remaining * (_COLUMNS[-1] + 1.5 * EDGE), 0))
        tumble = turn((0, -remaining * 8, 0)) @ pose(self.side, self.angle + remaining * self.spin)
        bounce = remaining * abs(math.cos(progress * 8))
        return pose(0, 0, perspective(place)) @ tumble, place, EDGE * (1 + 0.3 * bounce)


def _drawn(rolls: Sequence[_Roll], progress: float) -> Pixels:
    canvas = empty_tray().copy()
    poses = [roll.at(progress) for roll in rolls]
    for rotation, place, edge in poses:
        draw_shadow(canvas, rotation, place, edge, LAMP, UP)
    for roll, (rotation, place, edge) in zip(rolls, poses, strict=True):
        draw_cube(canvas, roll.cube, rotation, place, edge, LAMP)
    return cv2.convertScaleAbs(canvas, alpha=255)


class DemoTray:
    """Draws throws, frame by frame. Any thread may call any method."""

    FPS = 15

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._lock = threading.Lock()
        self._picture = _drawn((), 1)
        self._playing: Iterator[Pixels] = iter(())
        self._waiting: deque[list[_Roll]] = deque(maxlen=_MOST_WAITING)

    def throw(self, die: str, faces: Sequence[str], *, dark: bool = False) -> None:
        """Clear the tray and throw one die for each face, after any throw that is still rolling.

        `die` is "pips" or one of the printed dice. `dark` chooses black pip dice.
        """
        # Dice spread over the lanes first, and only then queue up behind each other.
        if not 0 < len(faces) <= len(_COLUMNS) * len(_ROWS):
            raise DiceError(f"The demo tray throws 1 to {len(_COLUMNS) * len(_ROWS)} dice, not {len(faces)}.")
        cubes = [cube_showing(die, face, dark=dark) for face in faces]
        with self._lock:
            chance = self._random
            lanes = [[(x, y) for x in chance.sample(_COLUMNS, 3)] for y in chance.sample(_ROWS, 3)]
            places = (place for rank in zip(*lanes, strict=True) for place in rank)
            rolls = []
            for (cube, side), place in zip(cubes, places, strict=False):
                end = np.array(place) + np.array([chance.uniform(-most, most) for most in _SCATTER])
                rolls.append(_Roll(cube, side, end, chance.uniform(0, math.tau), chance.uniform(-4, 4)))
            self._waiting.append(rolls)

    def frame(self) -> Pixels:
        """The next frame, at `FPS` frames a second."""
        with self._lock:
            picture = next(self._playing, None)
            if picture is None and self._waiting:
                self._playing = self._frames(self._waiting.popleft())
                picture = next(self._playing)
            if picture is not None:
                self._picture = picture
            return self._picture.copy()

    def _frames(self, rolls: Sequence[_Roll]) -> Iterator[Pixels]:
        yield from itertools.repeat(_drawn((), 1), math.ceil(_EMPTY_SECONDS * self.FPS))
        steps = round(_ROLL_SECONDS * self.FPS)
        for step in range(1, steps):
            yield _drawn(rolls, step / steps)
        yield from itertools.repeat(_drawn(rolls, 1), math.ceil(_REST_SECONDS * self.FPS))
