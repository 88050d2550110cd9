"""What a signature does not show: programs written for release 0.1, under its names."""

import subprocess
import sys

from pig import Hold, Pig

from companion.games import DICE, GAMES, Chore, Dial
from companion.table import DeviceStatus, ReaderStatus, Scene
from tests.support.playing import Sitting
from vision_models import PRINTED_DICE
from web_ui import Rig, create_app


def test_the_games_and_the_dice_are_in_their_old_order():
    assert list(GAMES)[:3] == ["carnival-of-monsters", "carnival-of-souls", "the-grand-carnival"]
    assert tuple(die.name for die in DICE) == PRINTED_DICE == ("royal-hunter", "fortune", "fate")


def test_a_program_that_imports_only_the_reader_has_the_printed_dice():
    program = """
import sys, vision_models
assert not {"companion", "web_ui", "firmware_bridge"} & set(sys.modules)
vision_models.DemoTray().throw("fate", ["time"])
print(*vision_models.printed_dice("royal-hunter").faces)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0 1 2\n"


def test_a_game_may_override_and_call_its_hooks_by_their_old_names(table):
    class Old(Pig):
        def chores(self, state):
            return [*super().chores(state), Chore("1", "Hold too", Hold())]

        def dial(self, state):
            return Dial(state.stake, 20)

    with GAMES.including(Old()):
        Sitting(table, "pig", 2).do("roll", faces=["4"])
        assert isinstance(table.scene, Scene)
        assert ([chore.label for chore in table.scene.chores], table.scene.dial) == (
            ["Hold", "Hold too"],
            Dial(4, 20),
        )


def test_an_app_can_stand_on_a_rig_put_together_by_hand(service, table):
    table.report(ReaderStatus(state="ready"))
    table.report_device(DeviceStatus(name="buttons", state="off", message=""))
    client = create_app(rig=Rig(table, service.gate, service.dice, None, str, service.backups)).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {service.gate.host_key}"
    assert (
        client.get("/api/health").json.items() >= {"reader": "ready", "devices": {"buttons": "off"}}.items()
    )
    assert [client.get(path).status_code for path in ("/", "/dice", "/rig")] == [200, 200, 409]
