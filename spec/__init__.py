"""The convention's text, and the schemas and vocabularies that the code loads."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(name: str) -> Any:
    """The JSON file `name` of this folder. Callers share the result, so they must not change it."""
    return json.loads((Path(__file__).parent / name).read_bytes())
