"""Devices that are not devices: the demo's tray and panel, and a video file played in real time."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from companion.table import Scene
from firmware_bridge import Camera, Lights, Panel, Press, Tune, open_camera
from vision_models import DemoTray

_Shot = tuple[NDArray[Any], float]
_IDLE_SECONDS = 0.2  # between the frames of a video that is not playing
_MOST_LAG_SECONDS = 0.1  # frames are skipped past this, as a live camera's would be
_PRESS_WAIT_SECONDS = 0.1


class ScreenPanel(Panel):
    """The demo's buttons. The page draws its own lamps from the legend, and plays its own sounds."""

    description = "These stand in for real buttons."

    def __init__(self) -> None:
        self._presses: queue.SimpleQueue[Press] = queue.SimpleQueue()

    def press(self, press: Press) -> None:
        self._presses.put(press)

    def poll(self) -> list[Press]:
        try:
            return [self._presses.get(timeout=_PRESS_WAIT_SECONDS)]
        except queue.Empty:
            return []

    def show(self, lights: Lights) -> None: ...

    def play(self, tune: Tune) -> None: ...

    def close(self) -> None: ...


class DemoCamera(Camera):
    """Its time goes by frames, so that a busy machine slows a throw down and never loses it."""

    live = True

    def __init__(self, tray: DemoTray) -> None:
        self._tray = tray
        self._closed = threading.Event()
        self._frames = 0
        self._last = time.monotonic()

    def read(self) -> _Shot | None:
        if self._closed.wait(self._last + 1 / DemoTray.FPS - time.monotonic()):
            return None
        self._last = time.monotonic()
        self._frames += 1
        return self._tray.frame(), self._frames / DemoTray.FPS

    def close(self) -> None:
        self._closed.set()


class CuedVideo(Camera):
    """Stands at its first frame until the game waits for a roll, and then plays through.

    It plays again when the game, having stopped waiting for dice, waits for them again.
    """

    live = True

    def __init__(self, path: str, file: Camera, scene: Callable[[], Scene]) -> None:
        self._path, self._file, self._scene = path, file, scene
        self._closed = threading.Event()
        self._shot = file.read()
        self._state = "cued"
        self._began = time.monotonic()
        self._seconds = 0.0  # since the video was last rewound, pauses included
        self._offset = 0.0  # of the file's own time within that

    def read(self) -> _Shot | None:
        is_awaited = self._scene().awaited is not None
        if self._state == "ended" and not is_awaited:
            self._rewind()
        elif self._state == "cued" and is_awaited:
            self._state, self._began, self._offset = "playing", time.monotonic(), self._seconds
        if self._state == "playing":
            self._advance()
        else:
            self._seconds += _IDLE_SECONDS
            self._closed.wait(_IDLE_SECONDS)
        return None if self._closed.is_set() or self._shot is None else (self._shot[0], self._seconds)

    def _advance(self) -> None:
        """At worst every third frame is looked at; a slower machine plays the video slower."""
        for _ in range(3):
            if (shot := self._file.read()) is None:
                self._state = "ended"
                return
            self._shot, self._seconds = shot, self._offset + shot[1]
            early = self._began + shot[1] - time.monotonic()
            if early > -_MOST_LAG_SECONDS:
                self._closed.wait(early)
                return

    def _rewind(self) -> None:
        """Time starts again too, which tells the tracker that the dice did not move by themselves."""
        self._file.close()
        self._file = open_camera(self._path)
        self._shot, self._state, self._seconds = self._file.read(), "cued", 0.0

    def close(self) -> None:
        self._closed.set()
        self._file.close()
