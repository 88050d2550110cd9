"""A network camera, through PyAV. OpenCV would squash every frame into the size that the first one had."""

from contextlib import suppress

import av

from .camera import STALL_SECONDS, Frame

_OPEN_SECONDS = 5.0


class Stream:
    """The two methods of a `cv2.VideoCapture` that a `LiveCamera` needs. If it cannot open, it gives nothing."""

    def __init__(self, url: str) -> None:
        self._container = None
        with suppress(av.FFmpegError, UnicodeError):
            self._container = av.open(url, timeout=(_OPEN_SECONDS, STALL_SECONDS), metadata_errors="ignore")
            for video in self._container.streams.video:
                video.thread_count = 1  # each decoding thread holds frames of its own

    def read(self) -> tuple[bool, Frame | None]:
        if self._container is None or not self._container.streams.video:
            return False, None
        video = self._container.streams.video[0]
        with suppress(av.FFmpegError):
            for packet in self._container.demux(video):
                with suppress(av.InvalidDataError):  # Wi-Fi loses a packet now and then
                    if frames := packet.decode():
                        return True, frames[-1].to_ndarray(format="bgr24")
        return False, None

    def release(self) -> None:
        if self._container:
            self._container.close()
