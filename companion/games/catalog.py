"""The games that the companion knows, by name."""

from collections.abc import Mapping

from .carnival_connect.game import CarnivalConnect
from .carnival_of_monsters.game import CarnivalOfMonsters
from .carnival_of_souls.game import CarnivalOfSouls
from .game import AnyGame
from .mighty_monsters.game import MightyMonsters
from .the_grand_carnival.game import TheGrandCarnival

_ALL: list[AnyGame] = [
    CarnivalOfMonsters(),
    CarnivalOfSouls(),
    TheGrandCarnival(),
    MightyMonsters(),
    CarnivalConnect(),
]

GAMES: Mapping[str, AnyGame] = {game.name: game for game in _ALL}
