"""Libraries that only some users install."""

from importlib import import_module
from types import ModuleType

from ..support.errors import KootableError


def require_extra(module: str, extra: str) -> ModuleType:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise KootableError(
            f"this needs {module.partition('.')[0]} ({error}); in the kootable checkout, run: pip install '.[{extra}]'"
        ) from error
