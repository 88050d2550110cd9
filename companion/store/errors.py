"""What can go wrong with the data folder. Each message is for the user."""


class StoreError(Exception):
    """The data folder cannot be read or written."""


class UnwritableError(StoreError):
    """The disk is full or read-only, or the folder is another user's. What is stored may well be whole."""


class DamagedError(StoreError):
    """A file does not hold what it should."""


class NewerFormatError(StoreError):
    """A file is of a format that only a later release knows."""
