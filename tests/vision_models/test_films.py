"""Simulated evenings that the project's code did not draw, from every frame and from every third."""

import os
from pathlib import Path

import pytest

from scripts.score_films import score_film

MOST_DELAY = {1: 0.3, 3: 0.5}  # seconds, by the step between frames


@pytest.mark.parametrize(
    ("name", "least_clean"), [("hunter", 47), ("souls", 47), ("souls-pips", 47), ("rerolls", 37)]
)
def test_fifty_throws_have_no_ghost_roll_and_no_missed_die(name, least_clean):
    """The least clean counts guard the model card's figures. The aim is 97%, and 90% with kept dice."""
    if "DICE_FILMS" not in os.environ:
        pytest.skip("DICE_FILMS does not name the folder of films")
    scores = score_film(Path(os.environ["DICE_FILMS"]) / name)
    for step, score in scores.items():
        print(f"\n{name}, one frame in {step}: {score}")
        assert (score.verdicts["wrong"], score.verdicts["missed"]) == (0, 0)
        assert score.verdicts["clean"] >= least_clean
        assert score.slow <= MOST_DELAY[step]
