"""Reading a stored schema."""

import json
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from ...formats.readers.strict_json import without_repeats
from ...support.errors import KootableError
from .contract import Contract, Number
from .describe import KEY, VERSION

SchemaGiven: TypeAlias = "str | PathLike[str] | Mapping[str, Any]"

_REWRITE = "write it again with `kootable schema`"


def load_contract(given: SchemaGiven) -> Contract:
    """The contract in a schema that `kootable schema` wrote, given as its path or as the parsed JSON."""
    name = "the schema" if isinstance(given, Mapping) else fspath(given)
    schema = _parsed(given, name)
    if not isinstance(schema, dict) or not isinstance(schema.get(KEY), dict):
        raise KootableError(f"{name}: this is not a table's schema, as it has no {KEY!r} object; {_REWRITE}")
    if (version := schema[KEY].get("version")) not in range(1, VERSION + 1):
        cause = f"its format version is {version!r}, and this kootable reads up to {VERSION}"
        raise KootableError(f"{name}: {cause}; upgrade, or {_REWRITE}")
    try:
        contract = Contract(schema, name)
    except (ValueError, KootableError) as error:
        raise KootableError(f"{name}: {error}; mend that, or {_REWRITE}") from None
    if contract.shape.is_constrained:
        from .constraints import require_valid

        require_valid(contract)
    return contract


def _parsed(given: SchemaGiven, name: str) -> object:
    try:
        content = json.dumps(dict(given), default=float) if isinstance(given, Mapping) else Path(given).read_bytes()
        return json.loads(content, parse_float=Number, object_pairs_hook=without_repeats)
    except OSError as error:
        raise KootableError(f"{name}: {error.strerror}; give the file that `kootable schema` wrote") from None
    except json.JSONDecodeError as error:
        raise KootableError(f"{name}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}; mend it") from None
    except UnicodeDecodeError:
        raise KootableError(f"{name}: the file is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise KootableError(f"{name}: {error}; mend that, or {_REWRITE}") from None
