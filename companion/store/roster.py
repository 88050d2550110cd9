"""When two names are the same player."""

import unicodedata


def same_name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the way an accent is encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
