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
        lightest_first = sorted(weights, key=lambda name: -abs(weights[name][0]))[::-1]
        self._for = [name for name in lightest_first if weights[name][0] > 0]
        self._against = [name for name in lightest_first if weights[name][0] < 0]

    def __call__(self, subject: _Subject) -> tuple[bool, str]:
        score = self.bias
        untested = {True: [*self._for], False: [*self._against]}
        evidence: dict[bool, str] = {}
        # Tests cost time, so only the side that is losing is heard, for as long as it has features left.
        while losing := untested[score <= 0]:
            name = losing.pop()
            weight, test = self.weights[name]
            if test(subject):
                score += weight
                evidence.setdefault(weight > 0, name)
        return score > 0, evidence.get(score > 0, self.otherwise)
