"""Mighty Monsters: pairs of monsters fight their way into a castle, and split the loot."""
