import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

from tests.support.monsters import GAME, random_action
from tests.support.service import hears, wait_for
from tests.support.waiting import until

MOST_STREAMS = 64  # as docs/reliability.md has it


def test_clients_that_vanish_without_closing_leave_room_for_a_new_phone(serve):
    service = serve()
    service.start_game(GAME, ["Ada", "Ben"])
    with ExitStack() as sockets:
        vanished = []
        for phone in [service.join() for _ in range(5)] * 50:
            vanished.append(sockets.enter_context(service.listen(headers=phone)))
            assert vanished[-1].recv(1)
        newcomer = service.join()

        def stream_that_stays_open():
            stream = sockets.enter_context(service.listen(headers=newcomer))
            return hears(stream, "event: heartbeat") and stream

        stream = until(stream_that_stays_open)  # it reconnects, as a browser does
        assert service.live_streams([stream]) == 1
        assert service.live_streams(vanished) == MOST_STREAMS - 1


def test_200_mixed_actions_from_five_phones_each_land_once_or_are_refused(serve):
    service = serve()
    game = service.start_game(GAME, ["Ada", "Ben", "Cleo", "Dan", "Eve"], money="bank")["id"]
    phones = [service.join() for _ in range(5)]

    def play(seat):
        chance, view, statuses = Random(seat), service.view(), Counter()
        for _ in range(40):
            name, fields = random_action(chance, view["table"]["phase"], 5)
            action = {"id": uuid.uuid4().hex, "type": name, "prompt": view["prompt"], **fields}
            status, answer = service.call("POST", f"/api/games/{game}/actions", action, phones[seat])
            assert status == 200 or answer["error"]["message"]
            if status == 200 and chance.random() < 0.3:
                assert service.call("POST", f"/api/games/{game}/actions", action, phones[seat])[0] == 200
            statuses[status] += 1
            view = view if chance.random() < 0.3 else service.view()
        return statuses

    with ExitStack() as stack, ThreadPoolExecutor(10) as pool:
        streams = [stack.enter_context(service.events(headers=phone)) for phone in phones]
        endings = [
            pool.submit(wait_for, events, "view", lambda v: v["recent"][-1]["text"] == "End")
            for events in streams
        ]
        statuses = sum(pool.map(play, range(5)), Counter())
        service.act("note", text="End")
        assert set(statuses) == {200, 409}
        assert [ending.result()["revision"] for ending in endings] == [1 + statuses[200] + 1] * 5
