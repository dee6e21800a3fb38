"""How a CI service wants a page named."""

from pathlib import Path


def in_checkout(name: str) -> Path:
    """A file's path relative to the working folder, if it lies there: services match findings to files that way."""
    path, here = Path(name), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path
