"""Reads the dice in one picture."""

import math
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from .arrays import Pixels
from .dice_set import DiceError, DiceSet, Example
from .finder import Finder, Spot
from .gallery import Gallery, Match, largest_group
from .identifier import Detection, Identifier
from .lean import is_cocked, may_be_cocked
from .seen import PIPS, SeenDie

# The identifier's chance that a spot is a die at all.
_POSSIBLE_DIE = 0.1
_LIKELY_DIE = 0.5
_CERTAIN_DIE = 0.9
_BEYOND_DOUBT = 0.995
_SURE_SCORE = 0.45  # of the finder; a pattern in a cloth may fool one network, but seldom both
_FINDER_SAY = 0.7  # how much of a spot's weight rests on the finder's score
_RECOGNISED = 0.5  # added to the weight of a spot that bears the very print of a known face
# The identifier's chance of one number of pips.
_SURE_PIPS = 0.95
_SMALLEST_SURE = 14  # pixels along a die; below this, pips run into each other
# Dice in one picture differ in size by less than this factor. Anything beyond it is something else.
_SIZE_SPREAD = 1.9
_SAME_SIZE = 1.3  # a factor; a spot that is no larger than this cannot be a die around a smaller one
_MARGIN_SCALE = 0.04  # of likeness; sets how fast a match's confidence rises with its margin
_CLOSE_UP = 0.22  # of the picture's shorter side; a die this large in its middle is what was photographed
_GOOD_EXAMPLE = 0.85  # of the weight of the likeliest die in the picture


def _off_middle(spot: Spot, picture: Pixels) -> float:
    """In die edges."""
    return math.hypot(spot.x - picture.shape[1] / 2, spot.y - picture.shape[0] / 2) / spot.edge


def _is_whole(spot: Spot, picture: Pixels) -> bool:
    """Part of a face beyond the picture may hold more marks."""
    return min(spot.x, spot.y, picture.shape[1] - spot.x, picture.shape[0] - spot.y) > 0.36 * spot.edge


class Reader:
    """Reads pip dice and the given kinds of dice. Use each reader from one thread at a time.

    Sets that share a name are one kind of die, such as a printed one and a taught one.
    """

    def __init__(self, dice: Sequence[DiceSet] = (), *, pips: bool = True) -> None:
        self._finder = Finder()
        self._identifier = Identifier()
        self._gallery = Gallery(dice)
        self._pips = pips
        self._matches: WeakKeyDictionary[Detection, Match] = WeakKeyDictionary()

    def read(self, picture: Pixels, *, die_size: float | None = None) -> list[SeenDie]:
        """The dice in a picture, from left to right. Knowing the pixels along a die makes it faster."""
        looks = sorted(self._survey(picture, die_size), key=lambda look: look.spot.x)
        return [self._decide(look, looks, picture) for look in looks]

    def find(self, picture: Pixels) -> list[SeenDie]:
        """Every die in a picture whatever it shows, the likeliest first, with no face read."""
        return [self._seen(look, "", "", False, look.die_chance) for look in self._survey(picture, None)]

    def examples(self, picture: Pixels, face: str) -> list[Example]:
        """Examples of `face` from the die in the middle of a close-up, or from the dice in a whole tray.

        Raises `DiceError` if there is no die, or no telling which of them shows `face`.
        """
        looks = self._survey(picture, None)
        if not looks:
            raise DiceError("No die was found in it. Take it from above, closer and in even light.")
        middle = min(looks, key=lambda look: _off_middle(look.spot, picture))
        if middle.spot.edge > _CLOSE_UP * min(picture.shape[:2]) and _off_middle(middle.spot, picture) < 0.5:
            looks = [middle]
        good = [look for look in looks if self._weight(look) > _GOOD_EXAMPLE * self._weight(looks[0])]
        alike = largest_group([self._identifier.all_round(look) for look in good])
        if 2 * len(alike) <= len(good):
            raise DiceError("Its dice show different faces. Leave only those that show this one.")
        return [Example.of(face, look.cutout.jpeg()) for look in alike]

    def confusions(self, name: str) -> list[tuple[str, str]]:
        """The pairs of faces of one set that are too alike to be told apart for sure."""
        return self._gallery.confusions(name)

    # The tracker shares the steps below, so that it can skip the dice that have not moved.

    def _spots(self, picture: Pixels, die_size: float | None) -> list[Spot]:
        return self._finder.at_size(picture, die_size) if die_size else self._finder.at_any_size(picture)

    def _dice_at(self, picture: Pixels, spots: Iterable[Spot]) -> list[Detection]:
        leading: list[Spot] = []
        rivals: list[Spot] = []
        for spot in spots:
            (rivals if any(map(spot.overlaps, leading)) else leading).append(spot)
        looks = self._identifier.looks(picture, leading)
        plain = [look.spot for look in looks if look.plain_pips]
        # Plain pips settle what lies at a place, unless they could be a detail of a larger die.
        rivals = [
            spot
            for spot in rivals
            if not any(spot.edge < die.edge * _SAME_SIZE and spot.overlaps(die) for die in plain)
        ]
        looks += self._identifier.looks(picture, rivals)
        height, width = picture.shape[:2]
        closer = (
            look
            if look.plain_pips and not may_be_cocked(look, width, height)
            else self._identifier.all_round(look)
            for look in looks
            if look.die_chance >= _POSSIBLE_DIE
        )
        return self._distinct(look for look in closer if self._weight(look) > _LIKELY_DIE)

    def _survey(self, picture: Pixels, die_size: float | None) -> list[Detection]:
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != "uint8" or not picture.size:
            raise ValueError(
                f"A picture is rows × columns × 3 of uint8, not {picture.shape} of {picture.dtype}."
            )
        looks = self._dice_at(picture, self._spots(picture, die_size))
        limit = self._finder.smallest_edge(picture)
        smallest = min((look.spot.edge for look in looks if self._weight(look) > _CERTAIN_DIE), default=0)
        if die_size is None and smallest < limit * 1.35 and limit > _SMALLEST_SURE:
            # Dice may be too small for the first search, all the more beside those that it barely found.
            closer = self._spots(picture, smallest * 0.85 or max(limit * 0.6, _SMALLEST_SURE))
            new = [spot for spot in closer if not any(spot.overlaps(look.spot) for look in looks)]
            looks = self._distinct(looks + self._dice_at(picture, new))
        elif die_size is None and not smallest:
            # A small picture is quickly searched again, and the finder's mistakes differ in a mirror.
            looks = self._distinct(looks + self._dice_at(picture, self._finder.in_a_mirror(picture)))
        return self._alike_in_size(looks)

    def _decide(self, look: Detection, company: Sequence[Detection], picture: Pixels) -> SeenDie:
        die, face, confidence = PIPS, str(look.pips[0]), look.pips[1]
        sure = self._pips and confidence >= _SURE_PIPS
        certain = look.die_chance >= (_CERTAIN_DIE if look.spot.score >= _SURE_SCORE else _BEYOND_DOUBT)
        match = self._match(look)
        if match and (match.margin >= 0 or not self._pips or not look.like_pips or match.like_pips):
            could_be_pips = sure and not match.like_pips
            die, face, sure = match.die, match.face, match.margin >= 0 and not could_be_pips
            confidence = 1 / (1 + (1 / _SURE_PIPS - 1) * math.exp(-match.margin / _MARGIN_SCALE))
            certain = certain or (look.die_chance >= _LIKELY_DIE and not match.blank)
        others = [other for other in company if other is not look]
        plain = certain and look.spot.edge >= _SMALLEST_SURE and _is_whole(look.spot, picture)
        if not sure or not plain or is_cocked(look, others, picture.shape[1], picture.shape[0]):
            sure, confidence = False, confidence if confidence < _SURE_PIPS else confidence / 2
        return self._seen(look, die, face, sure, confidence)

    def _match(self, look: Detection) -> Match | None:
        """The nearest known face, unless there is none or these are plainly pips."""
        if not self._gallery or (self._pips and look.plain_pips and not self._gallery.may_hold(look)):
            return None
        if look not in self._matches:
            self._matches[look] = self._gallery.match(self._identifier.all_round(look))
        return self._matches[look]

    def _weight(self, look: Detection) -> float:
        """How strongly the two networks and the examples together take a spot for a die."""
        weight = look.die_chance * (1 - _FINDER_SAY * (1 - look.spot.score))
        match = self._match(look)
        return weight + _RECOGNISED if match and match.margin >= 0 and not match.blank else weight

    def _distinct(self, looks: Iterable[Detection]) -> list[Detection]:
        kept: list[Detection] = []
        for look in sorted(looks, key=self._weight, reverse=True):
            if not any(look.is_same_die(other) for other in kept):
                kept.append(look)
        return kept

    def _alike_in_size(self, looks: list[Detection]) -> list[Detection]:
        edges = [look.spot.edge for look in looks]
        if not looks or max(edges) < min(edges) * _SIZE_SPREAD:
            return looks
        weights = {look: self._weight(look) for look in looks}

        def peers(model: Detection) -> list[Detection]:
            return [
                look for look in looks if 1 / _SIZE_SPREAD < look.spot.edge / model.spot.edge < _SIZE_SPREAD
            ]

        usual = max(map(peers, looks), key=lambda group: sum(weights[look] ** 4 for look in group))
        return [look for look in looks if look in usual or weights[look] > 0.95]

    @staticmethod
    def _seen(look: Detection, die: str, face: str, sure: bool, confidence: float) -> SeenDie:
        return SeenDie(die, face, sure, round(confidence, 4), look.spot.box, look.dark, look.cutout)
