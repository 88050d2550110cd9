"""The dice reader: frames in, throws out. This package knows no game and imports no other package of ours.

Frames are numpy arrays of uint8, rows × columns × (blue, green, red).
"""

from typing import TYPE_CHECKING

from .drawing.art import DESIGNS, face_svg
from .drawing.debug_video import DebugVideo
from .drawing.demo import DemoTray
from .drawing.print_sheet import printout
from .drawing.printed import printed_dice
from .pictures.files import PictureError, decode_picture, encode_jpeg, load_picture
from .reading.advice import Advice, advise
from .reading.dice_set import DiceError, DiceSet, Example
from .reading.gallery import misfiled
from .reading.reader import Reader
from .reading.seen import MOST_DICE, PIPS, SeenDie, Throw
from .reading.shelf import DiceShelf
from .tracking.judge import Judge
from .tracking.recording import Recorder, RecordingError, recorded
from .tracking.tracker import Tracker

__all__ = [
    "MOST_DICE",
    "PIPS",
    "PRINTED_DICE",
    "Advice",
    "DebugVideo",
    "DemoTray",
    "DiceError",
    "DiceSet",
    "DiceShelf",
    "Example",
    "Judge",
    "PictureError",
    "Reader",
    "Recorder",
    "RecordingError",
    "SeenDie",
    "Throw",
    "Tracker",
    "advise",
    "decode_picture",
    "encode_jpeg",
    "face_svg",
    "load_picture",
    "misfiled",
    "printed_dice",
    "printout",
    "recorded",
]

PRINTED_DICE: tuple[str, ...]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> tuple[str, ...]:
        """Naming the printed dice loads the packages that bring their art, so it waits until it is asked."""
        if name != "PRINTED_DICE":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return tuple(DESIGNS)
