"""A score pad for any game."""
