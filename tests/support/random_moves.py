"""For each game, a function from a chance and a `Playthrough` to a likely move: its type and its fields."""

from . import monsters, souls


def _monsters(chance, play):
    return monsters.random_action(chance, play.view().phase, len(play.names))


def _souls(chance, play):
    return souls.random_move(chance, play.view(), souls.awaited(play)[0])


def _staged(chance, play, in_play, at_the_count):
    if play.view().progress.stage == "count":
        return chance.choice([*at_the_count * 9, ("finish", {"override": True})])
    onward = ("next-round", {}) if play.view().progress.rounds else ("count", {})
    return chance.choice([*in_play * 3, onward])


def _grand_carnival(chance, play):
    seat, trick = chance.randrange(len(play.names)), chance.choice(play.view().cards[:3]).trick
    sheet = {"seat": seat, chance.choice(["tiny", "small", "barkers", "bigtop"]): chance.randrange(3)}
    return _staged(chance, play, [("learn", {"seat": seat, "trick": trick})], [("sheet", sheet)])


def _mighty_monsters(chance, play):
    table, seat = play.view(), chance.randrange(len(play.names))
    due = next((post for post in table.castle if post.fight.fate == "due"), None)
    if table.settled:
        move = ("next-round", {})
    elif due is None:
        move = ("heal", {"seat": seat, "cost": chance.randrange(4)})
    elif free := [n for n, monster in enumerate(due.monsters, 1) if monster.seat is None]:
        move = (
            "monster",
            {"guard": due.guard, "space": free[0], "seat": seat, "strength": chance.randint(1, 5)},
        )
    else:
        move = ("guard", {"guard": due.guard, "strength": chance.randint(3, 9), "loot": chance.randint(2, 9)})
    replacing = ("replace", {"seat": seat, "owner": chance.randrange(3), "stars": chance.randint(1, 3)})
    return _staged(
        chance, play, [move, move, replacing], [("gold", {"seat": seat, "gold": chance.randrange(30)})]
    )


def _connect(chance, play):
    players, category = len(play.names), chance.choice(play.view().missions).category
    seat = chance.randrange(players)
    if players == 2:
        move = ("claim", {"seat": seat, "side": chance.choice(["left", "right"]), "category": category})
    else:
        shares = {"points": chance.randint(1, 9), "partner_points": chance.randint(1, 9)}
        move = ("token", {"seat": seat, "partner": (seat + 1) % players, "category": category, **shares})
    stars = ("mission", {"category": category, "stars": chance.randrange(3)})
    return _staged(chance, play, [move, stars], [stars, ("rides", {"seat": seat, "slot": 1, "plain": seat})])


def _pips(chance, count):
    return "roll", {"faces": chance.choices("123456", k=count)}


def _dice_tray(chance, play):
    turn = ("turn", {"seat": chance.randrange(len(play.names))})
    return chance.choice([turn, *[_pips(chance, chance.randint(1, 3))] * 5])


def _score_pad(chance, play):
    seat, points = chance.randrange(len(play.names)), chance.randint(-9, 20)
    if categories := play.options.categories:
        move = ("sheet", {"seat": seat, "points": {chance.choice(categories): points}})
    else:
        move = ("round", {"round": chance.randint(1, 5), "points": [*[None] * seat, points]})
    return ("finish", {"override": True}) if len(play.moves) > 20 else move


def _five_dice(chance, play):
    offered = [each.box for each in play.view().boxes if each.would_score is not None]
    return (
        ("score", {"box": chance.choice(offered)}) if offered and chance.random() < 0.6 else _pips(chance, 5)
    )


MOVES = {
    monsters.GAME: _monsters,
    souls.GAME: _souls,
    "the-grand-carnival": _grand_carnival,
    "mighty-monsters": _mighty_monsters,
    "carnival-connect": _connect,
    "dice-tray": _dice_tray,
    "score-pad": _score_pad,
    "five-dice": _five_dice,
}
