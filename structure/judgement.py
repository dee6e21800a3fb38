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
        heaviest_first = sorted(weights.items(), key=lambda feature: -abs(feature[1][0]))
        self._for = [(name, weight, test) for name, (weight, test) in heaviest_first if weight > 0]
        self._against = [(name, weight, test) for name, (weight, test) in heaviest_first if weight < 0]

    def __call__(self, subject: _Subject) -> tuple[bool, str]:
        score = self.bias
        evidence: dict[bool, str] = {}
        pros, cons = iter(self._for), iter(self._against)
        # Tests cost time, so only those of the side that is losing are run.
        while True:
            holds = score > 0
            for name, weight, test in cons if holds else pros:
                if test(subject):
                    score += weight
                    evidence.setdefault(not holds, name)
                    break
            else:
                return holds, evidence.get(holds, self.otherwise)
