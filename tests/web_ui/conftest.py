import pytest


@pytest.fixture
def script(site):
    """A script with the table code."""
    return site.script(site.gate.table_code)


@pytest.fixture
def host(site):
    return site.phone(site.gate.host_key)


@pytest.fixture
def game(script):
    """The address of a game of Carnival of Monsters for Ada and Ben."""
    return script.post(
        "/api/games", json={"game": "carnival-of-monsters", "players": ["Ada", "Ben"]}
    ).location
