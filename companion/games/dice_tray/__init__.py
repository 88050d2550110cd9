"""Just roll: a tray for any dice, with no rules."""
