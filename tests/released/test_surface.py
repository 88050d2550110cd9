"""A program written against a release keeps working. Anything may be added, and the pins never change."""

import json
from pathlib import Path

import pytest

from companion.service.settings import Settings
from tests.released import surface

PINS = {
    file.parent.name: json.loads(file.read_text("utf-8"))
    for file in Path(__file__).parent.glob("*/surface.json")
}


@pytest.fixture(params=PINS)
def pinned(request):
    return PINS[request.param]


def takes_the_same_calls(released, present):
    """Whether every call that the released parameters took is still taken, and means the same."""
    if released is None or present is None:
        return released is present
    places = [[each for each in side if not each.startswith("*")] for side in (released, present)]
    for old, new in zip(places[0], [*places[1], *[""] * len(places[0])], strict=False):
        if new not in (old, f"{old}=") and not (new and old.startswith("_")):
            return False
    keywords = {each.lstrip("*") for each in (*places[1][len(places[0]) :], *present) if each}
    keywords -= set(places[1][: len(places[0])])
    wanted = {each.lstrip("*") for each in released if each.startswith("*")}
    is_kept = all(each in keywords or f"{each}=" in keywords for each in wanted)
    return is_kept and all(each in wanted or each.endswith("=") for each in keywords)


@pytest.mark.parametrize(
    ("present", "is_same"),
    [
        ("a b= *c=", True),
        ("a= b= d= *c= *e=", True),
        ("a b= c=", True),
        ("a b *c=", False),
        ("b= a *c=", False),
        ("a *b= *c=", False),
        ("a b=", False),
        ("a b= *c", False),
        ("a b= *c= *d", False),
    ],
)
def test_only_additions_leave_a_signature_the_same(present, is_same):
    assert takes_the_same_calls(["a", "b=", "*c="], present.split()) == is_same


def test_every_name_is_there_with_its_members_and_signatures(pinned):
    present = surface.names()
    assert pinned["names"].keys() - present.keys() == set()
    assert [
        f"{name}.{member}"
        for name, members in pinned["names"].items()
        for member, released in members.items()
        if member not in present[name] or not takes_the_same_calls(released, present[name][member])
    ] == []


def test_every_command_takes_its_flags_and_requires_no_more(pinned):
    for command, flags in surface.commands().items():
        released = pinned["commands"].get(command, flags)
        assert [flag for flag, now in flags.items() if now["required"] and flag not in released] == []
    for command, flags in pinned["commands"].items():
        for flag, released in flags.items():
            now = surface.commands()[command][flag]
            assert (now["values"], now["repeats"]) == (released["values"], released["repeats"])
            assert now["required"] <= released["required"]
            assert set(now["choices"]) >= set(released["choices"])


def test_every_game_takes_its_options_and_actions(pinned):
    present = surface.inputs()
    assert [
        name
        for name, fields in pinned["inputs"].items()
        if not takes_the_same_calls(fields, present.get(name))
    ] == []


def test_every_route_is_served_and_documented_under_the_same_names(pinned, site):
    document = site.script(site.gate.table_code).get("/api/openapi.json").json
    assert set(pinned["routes"]) - set(surface.routes(site.app)) == set()
    assert pinned["operations"].items() - surface.operations(document).items() == set()
    assert set(pinned["schemas"]) - set(document["components"]["schemas"]) == set()


def test_every_setting_is_known(pinned):
    assert set(pinned["settings"]) - set(surface.setting_keys(Settings())) == set()
