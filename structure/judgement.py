"""A yes or a no from named features and their weights."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

_Subject = TypeVar("_Subject")


class Judgement(Generic[_Subject]):
    """Yes, if `bias` and the weights of the features that a subject has add up to more than zero.

    `weights` maps each feature's name to its weight and its test. The name is what `--explain` prints: that of the
    heaviest feature on the winning side, or `otherwise` if the bias decided.
    """

    def __init__(
        self, weights: Mapping[str, tuple[int, Callable[[_Subject], object]]], *, bias: int = 0, otherwise: str = ""
    ) -> None:
        self.weights, self.bias, self.otherwise = weights, bias, otherwise
        self._pros, self._cons = self._side(1), self._side(-1)

    def _side(self, sign: int) -> list[tuple[str, int, Callable[[_Subject], object], int]]:
        """The features of one sign, heaviest first, each with the weight of itself and all that follow it."""
        own = [(name, weight, test) for name, (weight, test) in self.weights.items() if sign * weight > 0]
        own.sort(key=lambda feature: -abs(feature[1]))
        return [(*feature, sum(weight for _, weight, _ in own[at:])) for at, feature in enumerate(own)]

    def __call__(self, subject: _Subject) -> tuple[bool, str]:
        score, pros, cons = self.bias, iter(self._pros), iter(self._cons)
        evidence: dict[bool, str] = {}
        # Tests cost time, so only those of the side that is losing are run, and only while it can still win.
        while feature := next(cons if score > 0 else pros, None):
            name, weight, test, weight_left = feature
            if (score + weight_left > 0) == (score > 0):
                break
            if test(subject):
                score += weight
                evidence.setdefault(weight > 0, name)
        return score > 0, evidence.get(score > 0, self.otherwise)
