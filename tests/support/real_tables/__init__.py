"""A model of the real table for each game, for `check_corrections`."""
