"""Telling of a fault in a game's own code."""

import logging
import traceback

_log = logging.getLogger(__name__)


def report_fault(game: str, error: BaseException) -> str:
    """Log what was raised and where. Returns words for the players, which cannot give a secret away."""
    place = "".join(f" at {f.filename}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)[-1:])
    _log.error("The game %s has a fault: %r%s", game, error, place)
    return f"{game} has a fault ({type(error).__name__}). The companion’s log has the details."
