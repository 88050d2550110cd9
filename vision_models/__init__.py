"""The dice reader: frames in, throws out. This package knows no game and imports no other package of ours.

Frames are numpy arrays of uint8, rows × columns × (blue, green, red).
"""

from .advice import Advice, advise
from .art import face_svg
from .demo import DemoTray
from .dice_set import DiceError, DiceSet, Example
from .gallery import misfiled
from .pictures import PictureError, decode_picture, encode_jpeg, load_picture
from .print_sheet import printout
from .printed import PRINTED_DICE, printed_dice
from .reader import Reader
from .seen import PIPS, SeenDie, Throw
from .shelf import DiceShelf
from .tracker import Tracker

__all__ = [
    "PIPS",
    "PRINTED_DICE",
    "Advice",
    "DemoTray",
    "DiceError",
    "DiceSet",
    "DiceShelf",
    "Example",
    "PictureError",
    "Reader",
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
]
