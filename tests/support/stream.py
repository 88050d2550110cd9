"""A tray under a network camera, with dice that the reader has never seen."""

import functools
import threading
import time
from collections import deque
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import numpy as np

from tests.vision_models.stage import Die, photo
from vision_models.drawing.cube import Cube

_FRAME_SECONDS = 0.1
_PLACES = [(220, 150), (420, 230), (270, 340)]


@functools.cache
def lettered_cube(letters, body, ink):
    masks = []
    for letter in letters:
        mask = np.zeros((80, 80), np.uint8)
        (width, height), _ = cv2.getTextSize(letter, cv2.FONT_HERSHEY_DUPLEX, 2, 5)
        cv2.putText(mask, letter, (40 - width // 2, 40 + height // 2), cv2.FONT_HERSHEY_DUPLEX, 2, 255, 5)
        masks.append(mask.astype(np.float32) / 255)
    body, ink = np.float32(body), np.float32(ink)
    return Cube.of(
        [body + (ink - body) * mask[..., None] for mask in masks], [m * 0.3 for m in masks], gloss=0.1
    )


def lay(cube, sides, chance):
    """Dice with these sides up, well apart."""
    return [
        Die(cube, side, x + chance.uniform(-25, 25), y + chance.uniform(-20, 20), chance.uniform(0, 6))
        for side, (x, y) in zip(sides, _PLACES, strict=False)
    ]


def jpeg(*dice, **more):
    return cv2.imencode(".jpg", photo(*dice, **more))[1].tobytes()


class StreamedTray:
    """Serves MJPEG on the loopback address, at `url`."""

    def __init__(self):
        self._empty = jpeg()
        self._frames = deque([self._empty])
        self._closed = threading.Event()
        tray = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                tray._film(self.wfile)

            def log_message(self, *arguments):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def throw(self, dice):
        """Clear the tray, and roll these in. Returns when they have lain still for a moment."""
        rolling = [
            jpeg(*(replace(d, x=d.x - 330 * far, tumble=-7 * far) for d in dice)) for far in (0.7, 0.3)
        ]
        self._frames.extend([*[self._empty] * 4, *rolling, *[jpeg(*dice)] * 5])
        while len(self._frames) > 1:
            time.sleep(_FRAME_SECONDS)

    def uncover(self, dice):
        """Set these down unseen beneath a hand, as under a cup, and take the hand away."""
        covered = [jpeg(*dice, hand=(320, y)) for y in (330, 520)]
        self._frames.extend(
            [jpeg(hand=(320, 520)), *[jpeg(hand=(320, 240))] * 6, *covered, *[jpeg(*dice)] * 5]
        )

    def _film(self, connection):
        while not self._closed.wait(_FRAME_SECONDS):
            frame = self._frames.popleft() if len(self._frames) > 1 else self._frames[0]
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(frame)
            try:
                connection.write(head + frame + b"\r\n")
            except OSError:
                return
