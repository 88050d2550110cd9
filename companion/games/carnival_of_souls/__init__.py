"""Carnival of Souls: 1 to 5 Guardians against six ghosts and the clock."""
