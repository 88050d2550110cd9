"""All that is kept in the data folder: the log, the roster, the codes, pictures of rolls and backups."""

from .backups.keeping import Backups, write_backup
from .codes import Codes
from .copy import copy_of
from .database import Store
from .errors import DamagedError, StoreError
from .layout import DATABASE, DICE_FOLDER, SETTINGS_FILE
from .pictures import Pictures
from .records import Author, DieTally, Digest, Entry, Line, Named, Result, Slot, StoredGame, StoredPlayer
from .roster import same_name_key

__all__ = [
    "DATABASE",
    "DICE_FOLDER",
    "SETTINGS_FILE",
    "Author",
    "Backups",
    "Codes",
    "DamagedError",
    "DieTally",
    "Digest",
    "Entry",
    "Line",
    "Named",
    "Pictures",
    "Result",
    "Slot",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredPlayer",
    "copy_of",
    "same_name_key",
    "write_backup",
]
