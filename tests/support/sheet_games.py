"""What must hold of every game that is scored on sheets, whatever is entered."""

from contextlib import suppress

import pytest

from companion.games import IllegalMoveError
from companion.games.testing import check_game


def refused(game, type_, message, **fields):
    """The action is refused with this message. Returns whether the table may overrule that."""
    with pytest.raises(IllegalMoveError, match=message) as caught:
        game.do(type_, **fields)
    return caught.value.overridable


def result(game):
    """Finish the game, whatever is left blank. Returns the scores by seat."""
    game.do("finish", override=True)
    return sorted(game.view().scores, key=lambda score: score.seat)


def points(score):
    return {line.category: line.points for line in score.lines}


def play_anything(game, actions):
    """Enter the actions that the rules allow. Whatever they were, the game can be shown and scored."""
    for action in actions:
        fields = dict(action)
        with suppress(IllegalMoveError):
            game.do(fields.pop("type"), **fields)
        ring, button_actions = game.game.progress_ring(game.state), game.game.button_actions(game.state)
        assert 0 <= ring.lit <= ring.steps
        assert len({(choice.button, choice.is_hold) for choice in button_actions}) == len(button_actions)
        assert (game.view().scores is None) == (game.game.standings(game.state) is None)
        for counter in game.game.counters(game.state):
            assert counter.value in (counter.choices or range(counter.least, counter.most + 1)), counter
    game.do("count")
    scores = result(game)
    check_game(game)
    for score in scores:
        assert score.total == sum(points(score).values())
        assert all(other.place > score.place for other in scores if other.total < score.total)
    return scores
