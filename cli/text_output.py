"""The one document that `generate` or `schema` writes."""

import sys
from pathlib import Path

from ..formats.files import replacing


def write_text(text: str, path: str | None) -> None:
    if path in (None, "-"):
        sys.stdout.write(text)
        return
    with replacing(Path(path)) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")
