"""Five dice: the folk game with three throws a turn."""
