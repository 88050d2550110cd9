import pytest

from companion.games import IllegalMoveError, MalformedError
from companion.games.testing import Playthrough
from tests.support.monsters import GAME, play_season, to_the_count, to_the_roll, to_the_trophy


def bank(crowns=4, tokens=0):
    game = Playthrough(GAME, 2, money="bank")
    game.do("adjust", values={"seats.0.crowns": crowns, "seats.0.tokens": tokens})
    return game


def purse(game):
    seat = game.view().seats[0]
    return seat.crowns, seat.loans


def test_everybody_starts_with_four_crowns_and_nothing_else():
    seats = Playthrough(GAME, 5, money="bank").view().seats
    assert {(seat.crowns, seat.loans, seat.tokens, seat.trophies) for seat in seats} == {(4, 0, 0, 0)}


@pytest.mark.parametrize(
    ("crowns", "payment", "left", "loans"),
    [(4, 4, 0, 0), (0, 1, 2, 1), (0, 3, 0, 1), (0, 4, 2, 2), (2, 9, 2, 3)],
)
def test_a_short_payment_forces_the_fewest_loans_and_the_change_is_kept(crowns, payment, left, loans):
    game = bank(crowns)
    game.do("reveal", card="aerie")
    game.do("pay", seat=0, crowns=payment)
    assert purse(game) == (left, loans)


@pytest.mark.parametrize(("order", "after"), [(["keep", "bonus"], (4, 1)), (["bonus", "keep"], (1, 0))])
def test_the_bonus_is_paid_at_once_so_order_decides_a_loan(order, after):
    game = bank(0)
    game.do("reveal", card="aerie")
    for action in order:
        game.do(action, seat=0)
    assert purse(game) == after


def test_each_player_has_the_bonus_once_a_season_unless_the_table_overrules():
    game = bank()
    game.do("reveal", card="aerie")
    game.do("bonus", seat=0)
    game.do("bonus", seat=1)
    with pytest.raises(IllegalMoveError, match="only once a season") as refusal:
        game.do("bonus", seat=0)
    assert refusal.value.overridable
    game.do("bonus", seat=0, override=True)
    game.do("adjust", values={"season": 2})
    game.do("bonus", seat=0)
    assert [seat.crowns for seat in game.view().seats] == [4 + 3 * 2, 4 + 2]


def test_kept_cards_can_be_played_at_the_last_call_but_not_after_the_roll():
    game = bank()
    to_the_roll(game)
    game.do("hire", seat=0, price=3)
    game.do("roll", total=0)
    with pytest.raises(IllegalMoveError, match="before the dice are rolled"):
        game.do("hire", seat=0, price=1)
    assert purse(game) == (1, 0)


def test_with_coins_on_the_table_no_balance_is_shown_before_it_is_counted():
    game = Playthrough(GAME, 2)
    game.do("reveal", card="aerie")
    game.do("bonus", seat=0)
    with pytest.raises(IllegalMoveError, match="coins stay on the table"):
        game.do("keep", seat=0)
    assert (game.view().seats[0].crowns, game.view().seats[0].tokens) == (None, None)
    assert not [counter for counter in game.game.counters(game.state) if "crowns" in counter.key]


def test_a_consolidated_card_counts_as_three_loans_and_costs_fifteen():
    game = Playthrough(GAME, 2)
    to_the_trophy(game, "danger")
    game.do("trophy")
    assert game.do("loans", seat=0, cards=1, consolidated=1) == "Ada holds 4 loans."
    game.do("adjust", values={"season": 4, "phase": "count"})
    game.do("finish", override=True)
    assert game.view().scores[-1].total == -5 - 15


def test_the_banks_figures_stand_on_the_final_sheet():
    game = bank(crowns=9, tokens=2)
    to_the_count(game)
    game.do("sheet", seat=0, menagerie=30)
    game.do("finish", override=True)
    assert [score.total for score in game.view().scores] == [30 + 9 + 2, 4]


def test_staff_hunters_work_every_season_and_unspent_tokens_carry_over():
    game = bank(crowns=2, tokens=3)
    for card, tokens_left in [("aerie", 2), ("caves", 1)]:
        to_the_roll(game, card, danger=[3])
        if card == "aerie":
            game.do("hire", seat=0, price=2, hunters=1)
        game.do("roll", total=1)
        assert (game.view().seats[0].tokens, purse(game)) == (tokens_left, (0, 0))
        for action in ["end-check", "trophy", "end-season"]:
            game.do(action)


def test_danger_and_royal_hunters_do_not_carry_over():
    game = bank()
    to_the_trophy(game, danger=[5])
    game.do("trophy")
    game.do("end-season")
    play_season(game, "caves")
    to_the_roll(game, "depths", danger=[1])
    game.do("roll", total=0)
    assert purse(game) == (4 - 3, 0)


@pytest.mark.parametrize("fields", [{"seat": 2, "crowns": 1}, {"seat": 0}, {"seat": 0, "crowns": -1}])
def test_a_gain_of_nothing_or_for_nobody_is_malformed(fields):
    game = bank()
    game.do("reveal", card="aerie")
    with pytest.raises(MalformedError):
        game.do("gain", **fields)
