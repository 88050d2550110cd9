"""The running game: takes actions, routes throws, undoes, and wakes listeners."""

from .actor import Actor
from .archive import Archive
from .buttons import Buttons, Key, Legend
from .refusals import Refusal, RefusedError
from .requests import (
    TABLE_ACTIONS,
    Again,
    DiceSwitches,
    Envelope,
    NewGame,
    Renaming,
    SeatChange,
    Settlement,
    Sides,
)
from .state import DeviceStatus, ReaderStatus, TableState
from .table import Table
from .throws import ThrownDie
from .timeline import LogEntry
from .views import GameSummary, GameView, ThrowView

Scene = TableState  # its name in release 0.1

__all__ = [
    "TABLE_ACTIONS",
    "Actor",
    "Again",
    "Archive",
    "Buttons",
    "DeviceStatus",
    "DiceSwitches",
    "Envelope",
    "GameSummary",
    "GameView",
    "Key",
    "Legend",
    "LogEntry",
    "NewGame",
    "ReaderStatus",
    "Refusal",
    "RefusedError",
    "Renaming",
    "Scene",
    "SeatChange",
    "Settlement",
    "Sides",
    "Table",
    "TableState",
    "ThrowView",
    "ThrownDie",
]
