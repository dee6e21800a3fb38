"""Wording that messages share."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from shlex import quote

# The flags that are not just their argument's name.
_FLAGS = {
    "types": "--type",
    "units": "--unit",
    "scales": "--scale",
    "notes": "--note",
    "columns": "--column",
    "headers": "--header",
    "unsafe": "--unsafe-fixes",
}
# The flags of the verb that is running; None when the caller is a Python program.
_verb_flags: ContextVar[Collection[str] | None] = ContextVar("verb_flags", default=None)
# The arguments of the Python function that is running, if it has said which they are.
_arguments: ContextVar[Collection[str] | None] = ContextVar("arguments", default=None)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def command_line_wording(flags: Collection[str]) -> Iterator[None]:
    """Within the block, messages name flags, for a verb that has these."""
    token = _verb_flags.set(flags)
    try:
        yield
    finally:
        _verb_flags.reset(token)


@contextmanager
def offering(arguments: Collection[str]) -> Iterator[None]:
    """Within the block, a program is advised to pass only these."""
    token = _arguments.set(arguments)
    try:
        yield
    finally:
        _arguments.reset(token)


def verb_flags() -> Collection[str] | None:
    return _verb_flags.get()


def _flag(name: str) -> str:
    return _FLAGS.get(name) or "--" + name.replace("_", "-")


def offers(name: str) -> bool:
    """Whether advising this option could help: the running verb has it."""
    flags = _verb_flags.get()
    return name in (_arguments.get() or (name,)) if flags is None else _flag(name) in flags


def for_caller(*, shell: str, python: str) -> str:
    """Advice that a program follows in another way than a command does."""
    return python if _verb_flags.get() is None else shell


def option(name: str, value: object = None) -> str:
    """A Python argument as its user would type it: `header_rows=2` in a program, `--header-rows 2` in a shell.

    With no value it is `header_rows=` or `--header-rows`. A mapping: `types={'Lot': 'string'}` or `--type Lot=string`.
    """
    if _verb_flags.get() is None:
        return f"{name}=" if value is None else f"{name}={value!r}"
    if value is None or value is True:
        return _flag(name)
    if value is False:
        return "--no-" + _flag(name).removeprefix("--")
    values = [f"{key}={each}" for key, each in value.items()] if isinstance(value, Mapping) else [value]
    return " ".join(f"{_flag(name)} {quote(str(each))}" for each in values)
