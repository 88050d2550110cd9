"""Teaching from a phone, and learning from a player's word."""

import random

import pytest

from companion.service.dice_library import DiceLibrary
from companion.table import RefusedError, ThrownDie
from tests.support.stream import jpeg, lay, lettered_cube
from tests.vision_models.stage import die, photo, pip_reader
from vision_models import DiceShelf

BLACK = lettered_cube("TABCDE", (0.1, 0.1, 0.1), (0.9, 0.9, 0.9))


def showing(cube, side):
    return jpeg(*lay(cube, [side], random.Random(side)))


@pytest.fixture
def library(tmp_path):
    return DiceLibrary(DiceShelf(tmp_path))


def test_a_face_that_the_fate_die_has_is_refused_for_the_fortune_die(library):
    library.teach("fate", "time", showing(BLACK, 0), most=1, override=False)
    with pytest.raises(RefusedError, match="That is Time on the Fate die"):
        library.teach("fortune", "might", showing(BLACK, 0), most=1, override=False)
    assert library.examples("fortune") == {}


def test_a_dark_fortune_die_is_asked_about_once(library):
    with pytest.raises(RefusedError, match="That die is dark, and the Fortune die is light"):
        library.teach("fortune", "might", showing(BLACK, 1), most=1, override=False)
    library.teach("fortune", "might", showing(BLACK, 1), most=1, override=True)
    library.teach("fortune", "luck", showing(BLACK, 0), most=1, override=False)
    assert list(library.examples("fortune")) == ["might", "luck"]


def test_a_mistaken_answer_does_not_teach_one_dies_face_to_the_other(library):
    (seen,) = pip_reader().find(photo(die("time", 300, 240, "fate")))
    library.learn(ThrownDie("fortune", "might", sure=True, crop=seen.crop))
    assert library.examples("fortune") == {}
    library.learn(ThrownDie("fate", "time", sure=True, crop=seen.crop))
    assert list(library.examples("fate")) == ["time"]
