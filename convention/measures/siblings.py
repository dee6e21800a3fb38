"""Headers or row labels that stand side by side, and what that says of each."""

from collections.abc import Iterable
from functools import cached_property

from .digit_scales import is_one_of_series
from .letters import is_one_of_lettered

# A text is compared with this many on either side, so that the cost does not grow with the square of the table.
_REACH = 60


class Siblings:
    def __init__(self, texts: Iterable[str]) -> None:
        self._given = texts

    def only_tell_apart(self, text: str) -> bool:
        """Whether what looks like a measure in one of the texts only tells it from the others."""
        if not ("10" in text or "000" in text or "(" in text):
            return False
        at = self._positions[text]
        near = self._texts[max(at - _REACH, 0) : at + _REACH]
        return is_one_of_series(text, near) or is_one_of_lettered(text, near)

    @cached_property
    def _texts(self) -> list[str]:
        return list(dict.fromkeys(self._given))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {text: at for at, text in enumerate(self._texts)}
