"""Carnival of Monsters: four seasons of drafting, each ending in a danger check and a trophy."""
