"""A game with slips that are mended later ends as the same game entered cleanly, or on an open question."""

import random
from contextlib import suppress

import pytest

from companion.games import GAMES, IllegalMoveError, MalformedError
from companion.games.testing import Playthrough
from companion.table import RefusedError
from tests.support.playing import Sitting
from tests.support.random_moves import MOVES

pytestmark = pytest.mark.slow

SETUPS = [
    ("carnival-of-monsters", 3, {"money": "table"}),
    ("carnival-of-monsters", 2, {"money": "bank"}),
    ("carnival-of-souls", 2, {}),
    ("the-grand-carnival", 2, {}),
    ("mighty-monsters", 3, {"ledger": True}),
    ("carnival-connect", 2, {}),
    ("carnival-connect", 4, {}),
    ("dice-tray", 3, {}),
    ("score-pad", 3, {}),
    ("score-pad", 2, {"categories": ["Birds", "Eggs"]}),
    ("five-dice", 2, {}),
]
LONGEST = 70  # moves


def played(setup, moves):
    """None if the rules refuse one of the moves."""
    name, players, options = setup
    play = Playthrough(name, players, **options)
    with suppress(IllegalMoveError, MalformedError):
        for type_, fields in moves:
            play.do(type_, **fields)
        return play
    return None


def clean_game(setup, chance):
    play, moves = played(setup, []), []
    while len(moves) < LONGEST and not play.game.standings(play.state):
        type_, fields = MOVES[play.game.name](chance, play)
        with suppress(IllegalMoveError, MalformedError):
            play.do(type_, **fields)
            moves.append((type_, fields))
    return play, moves


def steps(play):
    return [play.game.prompt(move.before).step.split("/")[0] for move in play.moves]


def with_slips(setup, clean, moves, chance):
    """The moves as they were entered: one is wrong, and a later one is None. Later play must not notice."""
    for _ in range(300):
        wrong, forgotten = sorted(chance.sample(range(len(moves) - 1), 2))
        other = MOVES[setup[0]](chance, played(setup, moves[:wrong]))
        entered = [other if n == wrong else None if n == forgotten else each for n, each in enumerate(moves)]
        if other[0] == moves[wrong][0] and other != moves[wrong]:
            slipped, expected = played(setup, filter(None, entered)), steps(clean)
            if slipped and steps(slipped) == expected[:forgotten] + expected[forgotten + 1 :]:
                return entered, wrong, forgotten
    raise AssertionError("No slip was found that later play could follow.")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_game_with_slips_ends_as_the_clean_one(table, restart, setup, seed):
    chance = random.Random(seed)
    clean, moves = clean_game(setup, chance)
    entered, wrong, forgotten = with_slips(setup, clean, moves, chance)
    game, entries = Sitting(table, setup[0], setup[1], **setup[2]), {}
    for number, move in enumerate(entered):
        for _ in range(chance.choice((1, 1, 2)) if move else 0):
            entries[number] = game.do(move[0], id=f"move {number}", **move[1]).revision

    def action(number):
        return {"type": moves[number][0], **moves[number][1]}

    for type_, fields in [
        ("correct", {"entry": entries[wrong], "action": action(wrong)}),
        ("insert", {"before": entries[forgotten + 1], "action": action(forgotten)}),
    ]:
        mended = game.view().revision + 1
        # The counts here are the clean game's, which need not follow anything.
        for recount in range(game.do(type_, confirm=True, **fields).revision, mended, -1):
            with suppress(RefusedError):
                game.do("undo", entry=recount, confirm=True)
    restart(game)
    view, rules = game.view(), GAMES[setup[0]]
    is_same = view.table == clean.view() and view.standings == rules.standings(clean.state)
    assert is_same or len(view.questions) > len(rules.questions(clean.state))
