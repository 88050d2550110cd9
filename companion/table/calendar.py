"""The date and time that go in the log."""

import time
from datetime import UTC, datetime, timedelta


class Calendar:
    """The machine's clock, until somebody who knows better has said: an offline Pi has none of its own."""

    def __init__(self) -> None:
        self._told: tuple[datetime, float] | None = None

    def tell(self, moment: datetime) -> None:
        self._told = (moment.astimezone(UTC), time.monotonic())

    def now(self) -> str:
        told = self._told
        moment = told[0] + timedelta(seconds=time.monotonic() - told[1]) if told else datetime.now(UTC)
        return moment.isoformat(timespec="seconds")
