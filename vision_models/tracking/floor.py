"""A thumbnail of the empty tray, kept up with the light and with a camera that is bumped."""

import functools
from typing import TypeAlias

import cv2
import numpy as np

from ..pictures.arrays import Floats, Pixels

Window: TypeAlias = tuple[slice, slice]

_CHANGE = 14  # levels out of 255 beyond anything that the floor shows within one pixel
_MOST_GAIN = 2.5  # a factor; after a greater rise in the light, the old picture is mostly noise
_SAMPLE = np.s_[2::6, 2::6]
_LEAST_MISFIT = 0.01  # of all pixels, by which following a jump of the picture must improve the fit
# A hand differs from the floor in hue or by being brighter. A shadow does neither.
_OTHER_HUE, _SAME_HUE = 0.13, 0.06  # summed change in the shares of blue, green and red
_BRIGHTER, _NO_BRIGHTER = 1.5, 1.1
_SAME_PATTERN = 0.85  # correlation
_BLURS = (0, 0.7, 1.2, 2, 3.2, 5, 8)  # pixels
_EXPLAINED_BY_BLUR = 0.3  # of the squared difference
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def unlike_in_hue(pixels: Pixels, floor: Pixels, *, strict: bool = False) -> Floats:
    """Which pixels cannot be the floor, even in shadow. The offset steadies the hue of dark ones."""
    pixels, floor = pixels + np.float32(12), floor + np.float32(12)
    light, floor_light = pixels.sum(-1, keepdims=True), floor.sum(-1, keepdims=True)
    hue = np.abs(pixels / light - floor / floor_light).sum(-1)
    most_hue, most_light = (_SAME_HUE, _NO_BRIGHTER) if strict else (_OTHER_HUE, _BRIGHTER)
    unlike: Floats = (hue > most_hue) | (light > floor_light * most_light)[..., 0]
    return unlike


def _cover(now: Pixels, floor: Pixels) -> Pixels:
    brighter, darker = (
        cv2.subtract(now, cv2.dilate(floor, _NEIGHBOURS)),
        cv2.subtract(cv2.erode(floor, _NEIGHBOURS), now),
    )
    blue, green, red = cv2.split(cv2.max(brighter, darker))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), _CHANGE, 255, cv2.THRESH_BINARY)[1]


def _shift(before: Pixels, after: Pixels) -> tuple[int, int]:
    """How far most of the outlines in a picture have moved. Odd sizes would put the answer off by a half."""
    rows, columns = (_even_dft_size(length) for length in before.shape[:2])
    greys = (cv2.cvtColor(picture[:rows, :columns], cv2.COLOR_BGR2GRAY) for picture in (before, after))
    one, other = (cv2.Laplacian(grey, cv2.CV_32F) for grey in greys)
    x, y = cv2.phaseCorrelate(one, other)[0]
    return round(x), round(y)


@functools.cache
def _even_dft_size(most: int) -> int:
    return next(size for size in range(most // 2 * 2, 0, -2) if cv2.getOptimalDFTSize(size) == size)


def _median(colours: Floats) -> Floats:
    """Of each channel. On so few samples, sorting is several times faster than `np.median`."""
    middle: Floats = np.sort(colours.reshape(-1, 3).T)[:, colours.size // 6]
    return middle


def _blurred(picture: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma else picture


class Floor:
    def __init__(self, first: Pixels) -> None:
        self._exact = first.astype(np.float32)  # so that many small changes of light do not round away
        self.picture = first.copy()
        self.usual_colour: Floats = _median(first[_SAMPLE])
        self._open = np.ones(first[_SAMPLE].shape[:2], bool)  # the samples that last showed the floor

    def compare(self, now: Pixels) -> tuple[Pixels, complex]:
        """The mask of what covers the floor, and the pixels by which the whole picture has jumped."""
        self._relight(now)
        cover, jump = _cover(now, self.picture), 0j
        if cv2.countNonZero(cover) > _LEAST_MISFIT * cover.size and (jump := self._follow_jump(now, cover)):
            cover = _cover(now, self.picture)
        self._open = cover[_SAMPLE] == 0
        return cover, jump

    def _follow_jump(self, now: Pixels, cover: Pixels) -> complex:
        """Move the floor to where it lies in `now`, if it then fits much better."""
        if not any(_shift(cv2.pyrDown(self.picture), cv2.pyrDown(now))):
            return 0
        x, y = _shift(self.picture, now)
        if not (x or y):
            return 0
        shift, moved = np.array([(1, 0, x), (0, 1, y)], np.float32), now.copy()
        cv2.warpAffine(
            self.picture, shift, cover.shape[::-1], moved, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT
        )
        # The strip that comes into view fits by definition, and must not count.
        kept = cover[max(y, 0) : min(y, 0) or None, max(x, 0) : min(x, 0) or None]
        if cv2.countNonZero(_cover(now, moved)) > cv2.countNonZero(kept) - _LEAST_MISFIT * cover.size:
            return 0
        self._set(moved.astype(np.float32))
        return complex(x, y)

    def learn(self, now: Pixels, where: Floats) -> None:
        self._exact[where] = self.picture[where] = now[where]

    def paint_out(self, mask: Pixels) -> None:
        self._set(cv2.inpaint(self.picture, mask, 2, cv2.INPAINT_TELEA).astype(np.float32))

    def has_pattern(self, now: Pixels, window: Window) -> bool:
        """Whether the floor has the same pattern as `now` in a window, under whatever light."""
        seen, floor = (picture[window].sum(2, np.float32) for picture in (now, self.picture))
        seen, floor = seen - seen.mean(), floor - floor.mean()
        return bool((seen * floor).sum() > _SAME_PATTERN * np.linalg.norm(seen) * np.linalg.norm(floor) + 1)

    def is_refocused(self, now: Pixels, window: Window) -> bool:
        """Whether a window is the floor in sharper focus: one blur, and no more or less, makes them alike."""
        seen, floor = now[window].astype(np.float32), self._exact[window]
        misfits = [cv2.norm(_blurred(seen, sigma), floor, cv2.NORM_L2SQR) for sigma in _BLURS]
        return min(misfits) < _EXPLAINED_BY_BLUR * min(misfits[0], 2 * misfits[-1])

    def _relight(self, now: Pixels) -> None:
        samples = self._open if self._open.mean() > 0.1 else np.ones_like(self._open)
        gain = _median(((now[_SAMPLE] + np.float32(1)) / (self._exact[_SAMPLE] + 1))[samples])
        if gain.mean() > _MOST_GAIN:
            self._set(now.astype(np.float32))
        elif np.abs(gain - 1).max() > 0.015:
            self._set(cv2.transform(self._exact, np.diag(gain)))

    def _set(self, exact: Floats) -> None:
        self._exact, self.picture = exact, cv2.convertScaleAbs(exact)
        self.usual_colour = _median(self.picture[_SAMPLE])
