"""Mighty Monsters. The players enter a guard, a monster or a healing only when the screen asks for it."""

from dataclasses import dataclass

from companion.games.mighty_monsters.king import BENCHED, Tile
from companion.games.mighty_monsters.ledger import known_gold
from companion.table.testing import RealTable

HEALING = {1: 0, 2: 1, 3: 1, 4: 2, 5: 3}
TELLING_TILES = ["weakest-pairs", "dear-healing", "tough-second", "weak-last", "equal-pairs", "no-ones"]


@dataclass
class Round:
    tile: Tile | None
    monsters: list  # the seat and strength in each space, from the gate inward
    guards: list  # the strength and loot of each


class MightyTable(RealTable):
    def __init__(self, true, chance):
        super().__init__(true, chance)
        self.seats = range(len(true.names))
        self.rounds = [self.dealt(Tile(tile)) for tile in chance.sample(TELLING_TILES, true.state.rounds)]

    def dealt(self, tile):
        chance, tile = self.chance, tile if self.true.options.kings_rules else None
        strengths = [each for each in HEALING if each not in BENCHED.get(tile, ())]
        monsters = [(seat, strength) for seat in self.seats for strength in chance.sample(strengths, 2)]
        chance.shuffle(monsters)
        return Round(tile, monsters, [(chance.randint(3, 7), chance.randint(2, 9)) for _ in self.seats])

    def play(self, phone):
        chance, has_ledger = self.chance, self.true.options.ledger
        phone.enter("follow")
        for number, real in enumerate(self.rounds, 1):
            is_one_tap = chance.random() < 0.5 and number > 1
            if number > 1:
                phone.enter("next-round", **({"tile": real.tile} if real.tile and is_one_tap else {}))
            phone.notice_unless(phone.state.round == number)
            if real.tile and not is_one_tap:
                phone.enter("king", tile=real.tile)
            if chance.random() < 0.4 and has_ledger:
                phone.enter("replace", seat=chance.choice(self.seats), owner=0, stars=chance.randint(1, 3))
            was_corrected = phone.is_corrected
            self.fight(phone, real)
            if phone.is_corrected != was_corrected:
                self.fight(phone, real)
            if chance.random() < 0.15 and has_ledger:
                phone.enter(
                    "gold", seat=(seat := chance.choice(self.seats)), gold=known_gold(phone.true_state, seat)
                )
            phone.pause()
        phone.enter("next-round")
        for seat in () if has_ledger else self.seats:
            phone.enter("gold", seat=seat, gold=chance.randrange(40))
        phone.enter("finish")

    def fight(self, phone, real):
        for guard in range(len(real.guards)) if phone.view.lacks_pairs else ():
            self.man(phone, real, guard)
        for guard, (strength, loot) in enumerate(real.guards):
            if phone.view.castle[guard].fight.fate == "due":
                self.man(phone, real, guard)
            if phone.view.castle[guard].fight.fate == "due" and phone.view.castle[guard].strength is None:
                phone.enter("guard", guard=guard + 1, strength=strength)
            if (fight := phone.view.castle[guard].fight).fate == "due" and fight.attack:
                phone.enter("guard", guard=guard + 1, loot=loot)
        for seat in self.seats:
            if phone.view.seats[seat].account.owed is None:
                lost = next(post.guard for post in phone.view.castle if post.fight.fate == "lost")
                phone.enter("heal", seat=seat, **self.healing(real, seat, lost, phone.state.tile))

    def man(self, phone, real, guard):
        for space in (0, 1):
            if phone.state.castle[guard].monsters[space].seat is None:
                seat, strength = real.monsters[2 * guard + space]
                phone.enter("monster", guard=guard + 1, space=space + 1, seat=seat, strength=strength)

    def healing(self, real, seat, lost, tile):
        wounded = [strength for owner, strength in real.monsters[2 * (lost - 1) :] if owner == seat]
        if tile != "dear-healing":
            return {"cost": sum(map(HEALING.get, wounded))}
        return {
            "cost": sum(HEALING[each] for each in wounded if each < 4),
            "dear": sum(e >= 4 for e in wounded),
        }

    def answer(self, phone, question):
        if question.counter:
            return super().answer(phone, question)
        first = question.answers[0]
        if first.action.type == "gold":
            return phone.reply(first, gold=known_gold(phone.true_state, question.seat))
        real, action = self.rounds[int(first.at.removeprefix("play/")) - 1], first.action
        if action.type == "king":
            return phone.reply(next(each for each in question.answers if each.action.tile == real.tile))
        if action.type == "monster":
            known = dict(
                zip(("seat", "strength"), real.monsters[2 * action.guard + action.space - 3], strict=True)
            )
        elif action.type == "guard":
            known = dict(zip(("strength", "loot"), real.guards[action.guard - 1], strict=True))
        else:
            known = self.healing(real, action.seat, self.lost_guard(real), real.tile)
        return phone.reply(first, **{name: known[name] for name in first.asks})

    def lost_guard(self, real):
        extra = {("tough-second", 2): 2, ("weak-last", len(real.guards)): -3}
        return next(
            guard
            for guard, (strength, _) in enumerate(real.guards, 1)
            if sum(each for _, each in real.monsters[2 * guard - 2 : 2 * guard])
            < strength + extra.get((real.tile, guard), 0)
        )
