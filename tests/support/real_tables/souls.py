"""Carnival of Souls. A toll, a lost stake or a roll for rage is entered only if the screen asks for it."""

from collections import Counter

from companion.table.testing import RealTable
from tests.support import souls


class SoulsTable(RealTable):
    def next_move(self):
        return souls.random_move(self.chance, self.true.view(), souls.awaited(self.true)[0])

    def tell(self, phone, type_, fields, awaited):
        shown = phone.state
        is_rage = type_ == "roll" and awaited.purpose_id == "the-phantasms-rage"
        is_unasked = (
            (is_rage and not shown.interlude)
            or (type_ == "settle" and fields["debt"] not in [debt.id for debt in shown.debts])
            or (type_ == "forfeit" and not shown.forfeits)
        )
        if is_unasked:
            return
        phone.notice_unless(
            type_ != "roll" or (phone.awaited and phone.awaited.purpose_id == awaited.purpose_id)
        )
        if phone.is_corrected and type_ == "roll" and not is_rage:
            self.roll_for_rage(phone)
        super().tell(phone, type_, fields, awaited)

    def roll_for_rage(self, phone):
        if phone.state.interlude and phone.state.interlude.errand == "rage":
            phone.enter("roll", faces=[self.rage_of(phone.state.turn)])

    def catch_up(self, phone):
        true = self.true.state
        if not true.interlude:
            self.roll_for_rage(phone)
        while debt := self.debt_that_was_paid(phone.state):
            phone.enter("settle", debt=debt.id, pay=self.payment(phone.state, debt))
        while phone.state.forfeits > true.forfeits:
            phone.enter("forfeit", chip=next(iter(Counter(phone.state.stakes) - Counter(true.stakes))))

    def debt_that_was_paid(self, shown):
        owed = {debt.id: debt.count for debt in self.true.state.debts}
        return next((debt for debt in shown.debts if debt.count > owed.get(debt.id, -1)), None)

    def payment(self, shown, debt):
        if debt.cause == "zombies":
            hands = (Counter(state.player(debt.seat).hand) for state in (shown, self.true.state))
            return next(iter(next(hands) - next(hands)))
        paid = [move.action.pay for move in self.true.moves if getattr(move.action, "debt", None) == debt.id]
        return paid[0] if paid else "health"

    def rage_of(self, turn):
        rolls = (move for move in self.true.moves if move.action.type == "roll" and move.before.interlude)
        return next(
            m.action.faces[0] for m in rolls if (m.before.turn, m.before.interlude.errand) == (turn, "rage")
        )

    def answer(self, phone, question):
        if question.counter:
            return super().answer(phone, question)
        errand, turn = question.id.split("-")
        assert errand == "rage", "Every crypt was entered."
        return phone.reply(question.answers[0], chip=self.rage_of(int(turn)))
