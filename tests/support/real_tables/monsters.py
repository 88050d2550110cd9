"""Carnival of Monsters. Nobody taps what the screen does not ask for, or shows rightly already."""

from dataclasses import dataclass

from companion.table.testing import RealTable

CARDS = ["aerie", "caves", "depths", "danger", "darklands"]


@dataclass
class Hand:
    """What one player has at one season's check."""

    danger: int
    staff: int
    tokens: int
    crowns: int
    draft_loans: int
    matching: int

    def owed(self, royal):
        """The tokens, the fine and the loans, by the rulebook."""
        short = max(0, self.danger - royal - self.staff)
        fine = 3 * max(0, short - self.tokens)
        return min(short, self.tokens), fine, -(-max(0, fine - self.crowns) // 3)


class MonstersTable(RealTable):
    """Obedient players move just what the screen tells them to. The others follow the rulebook regardless."""

    def __init__(self, true, chance):
        super().__init__(true, chance)
        self.seats, self.is_bank = range(len(true.names)), true.options.money == "bank"
        self.is_obedient = chance.random() < 0.5
        self.unasked = [
            "seats.*.danger",
            "seats.*.matching_points",
            *["seats.*.staff_hunters"] * (not self.is_bank),
        ]
        self.cards, self.hands, self.royals, self.winners = chance.sample(CARDS, 4), [], [], []
        self.sheets = [
            (chance.randrange(80), chance.randint(40, 50), chance.randint(10, 14)) for _ in self.seats
        ]

    def play(self, phone):
        for number, card in enumerate(self.cards, 1):
            if number > 1 and self.chance.random() < 0.5:
                phone.enter("end-season", card=card)
            else:
                if number > 1:
                    phone.enter("end-season")
                phone.enter("reveal", card=card)
            self.draft(phone)
            self.danger_check(phone)
            self.trophy(phone, card)
            self.until_seen(phone, self.count_loans)
            phone.pause()
        phone.enter("end-season")
        for seat in self.seats:
            purse = (
                {} if self.is_bank else {name: self.lying(phone, seat, name) for name in ("crowns", "tokens")}
            )
            phone.enter("sheet", seat=seat, menagerie=self.sheets[seat][0], **purse)
        phone.enter("finish")

    def until_seen(self, phone, look):
        """Everybody looks at the screen, and again if a correction has changed it meanwhile."""
        was_corrected = phone.is_corrected
        for seat in self.seats:
            look(phone, seat)
        for seat in self.seats if phone.is_corrected != was_corrected else ():
            look(phone, seat)

    def draft(self, phone):
        chance, hands = self.chance, []
        for seat in self.seats:
            hired = chance.random() < 0.3
            staff = (self.hands[-1][seat].staff if self.hands else 0) + hired
            draws = [chance.choice(each) for each in ([0, 0, 1, 2], range(9), [0, 0, 1], range(6))]
            hands.append(Hand(chance.randrange(7), staff, *draws))
            moves = [("bonus", {})] * (chance.random() < 0.3)
            if self.is_bank:
                moves += [("hire", {"price": 3, "hunters": 1})] * hired + [("keep", {})] * chance.randrange(2)
                moves += [("gain", {"crowns": 2, "tokens": 1})] * chance.randrange(2)
            for type_, fields in moves:
                phone.enter(type_, seat=seat, **fields)
        self.hands.append(hands)
        phone.enter("last-call")

    def danger_check(self, phone):
        faces = self.chance.choices("000112", k=3)
        self.royals.append(sum(map(int, faces)))
        for seat in self.seats:
            if self.chance.random() < 0.2:
                phone.enter("danger", seat=seat, symbols=self.hands[-1][seat].danger)
        phone.enter("roll", faces=faces)
        phone.notice_unless(phone.view.phase == "danger")
        self.until_seen(phone, self.check)
        phone.enter("end-check")

    def check(self, phone, seat):
        hand, royal = self.hands[-1][seat], phone.state.season.royal_hunters

        def shown():
            return phone.view.seats[seat]

        if shown().danger is None and hand.danger > royal + shown().staff_hunters:
            phone.enter("danger", seat=seat, symbols=hand.danger)
        if self.is_bank:
            return
        if (shown().danger or 0) > royal and shown().staff_hunters != hand.staff:
            phone.enter("holdings", seat=seat, staff_hunters=hand.staff)
        if (tokens := min(hand.tokens, shown().check.shortfall)) != shown().check.tokens_spent:
            phone.enter("holdings", seat=seat, tokens=tokens)
        if shown().check.fine and shown().check.crowns_held != (
            crowns := min(hand.crowns, shown().check.fine)
        ):
            phone.enter("holdings", seat=seat, crowns=crowns)

    def trophy(self, phone, card):
        totals = [hand.danger if card == "danger" else hand.matching for hand in self.hands[-1]]
        self.winners.append(totals.index(max(totals)) if totals.count(max(totals)) == 1 else None)
        adds_up = self.chance.random() < 0.4 and card != "danger"
        phone.notice_unless(card == "danger" or phone.state.season.card != "danger")
        if phone.state.season.card == "danger":
            self.until_seen(phone, self.show_danger)
        elif adds_up:
            for seat in self.seats:
                phone.enter("matching", seat=seat, points=totals[seat])
        elif self.winners[-1] is not None:
            return phone.enter("trophy", winner=self.winners[-1])
        return phone.enter("trophy")

    def show_danger(self, phone, seat):
        if phone.view.seats[seat].danger is None:
            phone.enter("danger", seat=seat, symbols=self.hands[-1][seat].danger)

    def count_loans(self, phone, seat):
        if not self.is_bank and phone.view.seats[seat].loans != (loans := self.lying(phone, seat, "loans")):
            phone.enter("loans", seat=seat, cards=loans)

    def lying(self, phone, seat, name):
        """The loans, or the final crowns or tokens, that lie before a player now."""
        _, crowns, tokens = self.sheets[seat]
        loans = 0
        for hands, royal, season in zip(self.hands, self.royals, phone.state.seasons, strict=False):
            spent, fine, borrowed = hands[seat].owed(royal)
            if self.is_obedient:
                told = season.showings[seat].reckoning
                spent, borrowed = (told.tokens_spent, told.loans or 0) if told else (0, 0)
                fine = told.fine if told and told.loans is not None else 0
            loans += hands[seat].draft_loans + borrowed
            crowns, tokens = crowns + 3 * borrowed - fine, tokens - spent
        return {"loans": loans, "crowns": crowns, "tokens": tokens}[name]

    def answer(self, phone, question):
        kind, _, rest = question.id.partition("-")
        seat, first = question.seat, question.answers[0]
        if kind in ("recheck", "loans"):
            name = rest.rpartition(".")[2] if kind == "recheck" else kind
            return phone.enter("adjust", values={f"seats.{seat}.{name}": self.lying(phone, seat, name)})
        season = int(rest[0]) - 1
        hand, winner = self.hands[season][seat], self.winners[season]
        if kind == "trophy":
            return phone.reply(question.answers[-1 if winner is None else winner])
        if kind == "fine" and not self.is_obedient:
            return phone.reply(question.answers[1])
        known = {
            "symbols": hand.danger,
            "staff_hunters": hand.staff,
            "tokens": hand.tokens,
            "crowns": hand.crowns,
        }
        return phone.reply(first, **{name: known[name] for name in first.asks})
