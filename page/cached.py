"""`cached_property` without its lock in Python 3.11, which costs a twentieth of a run over small tables."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property:  # noqa: N801
        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute, self.name = compute, compute.__name__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            instance.__dict__[self.name] = value = self.compute(instance)
            return value
