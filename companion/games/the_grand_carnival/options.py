"""What is chosen before the game starts."""

from companion.games import Input


class Options(Input):
    """House rules of The Grand Carnival, where its rulebook can be read two ways."""

    one_set_per_size: bool = False
    """Six or more attractions of one size score as one set of five, and not as the best separate sets."""
    solo_empty_spaces: bool = False
    """In a solo game, a space with no foundation costs a point, as an open construction site does."""
