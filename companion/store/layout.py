"""The names of what lies in a data folder."""

BACKUPS = "backups"
DATABASE = "companion.db"
DICE_FOLDER = "dice"
LOCK = "companion.lock"
MANIFEST = "manifest.json"
RESERVE = "reserve"
SETTINGS_FILE = "settings.toml"

# Keys in the database's table of settings.
DAMAGE_KEYS = DAMAGE_KEY, SET_ASIDE_KEY = "damage", "set-aside"
DELETED_GAMES_KEY = "deleted-games"
HIDDEN_PLAYERS_KEY = "hidden-players"
RESTORING_KEY = "restoring"
