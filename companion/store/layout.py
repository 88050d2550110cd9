"""The names of what lies in a data folder."""

BACKUPS = "backups"
DATABASE = "companion.db"
DICE_FOLDER = "dice"
SETTINGS_FILE = "settings.toml"
