"""What is chosen before the game starts."""

from companion.games import Input


class Options(Input):
    """Options of Mighty Monsters."""

    ledger: bool = False
    """The companion keeps everybody's gold. Otherwise it is counted once, at the end."""
    kings_rules: bool = False
    """The King's New Rules: ask for the king tile of each round. A tile can be named without it too."""
    line_up: bool = False
    """The Guard Line-Up: guards stand in rising order of stars."""
    secret_gold: bool = False
    """House rule: a player's total is shown to them alone until the end."""
