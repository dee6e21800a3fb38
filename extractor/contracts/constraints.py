"""The constraints that a user adds to a schema, checked by jsonschema."""

from collections.abc import Iterator
from datetime import date, time
from decimal import Decimal
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from referencing import Registry
from referencing.exceptions import Unresolvable

from ...convention.datatypes.registry import stored_values
from ...convention.model.table import Table, Value
from ...support.errors import KootableError
from ...support.spelling import closest
from .contract import Contract, Number, Shape

_LONGEST_MESSAGE = 300
_KEYWORDS = {*Draft202012Validator.VALIDATORS, "minContains", "maxContains", "then", "else"}


def require_valid(contract: Contract) -> None:
    try:
        Draft202012Validator.check_schema(dict(contract.schema))
    except SchemaError as error:
        place = "/".join(map(str, error.absolute_path))
        raise KootableError(f"{contract.name}: at {place}: {error.message[:_LONGEST_MESSAGE]}; mend that") from None
    for column in contract.shape.columns:
        # Validators pass over a keyword that they do not know, so a misspelt constraint would check nothing.
        for keyword in column.constraints.keys() - _KEYWORDS:
            if close := closest(keyword, _KEYWORDS, 0.8):
                raise KootableError(f"{contract.name}: {column.name!r} has {keyword!r}; did you mean {close!r}?")


def _instance(value: Value) -> Any:
    """A value as it stands in our JSON."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else Number(value)
    if isinstance(value, Table):
        return _records(value)
    return value.isoformat() if isinstance(value, date | time) else value


def _records(table: Table) -> list[dict[str, Any]]:
    names = [column.name for column in table.columns]
    rows = zip(*(map(_instance, stored_values(column, column.body)) for column in table.columns), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows]


def violations(table: Table, shape: Shape, contract: Contract) -> Iterator[tuple[int, int, str]]:
    """The column, the row and the message for each value that breaks a constraint."""
    try:
        yield from _violations(table, shape, contract)
    except Unresolvable as error:
        raise KootableError(f"{contract.name}: $ref {error.ref!r} is not in the file; copy it into $defs") from None
    except RecursionError:
        raise KootableError(f"{contract.name}: a $ref leads back to itself; remove the loop") from None


def _violations(table: Table, shape: Shape, contract: Contract) -> Iterator[tuple[int, int, str]]:
    # With an empty registry, no $ref is ever fetched.
    root = Draft202012Validator(
        contract.schema, registry=Registry(), format_checker=Draft202012Validator.FORMAT_CHECKER
    )
    for x, (column, expected) in enumerate(zip(table.columns, shape.columns, strict=True)):
        if not expected.constraints:
            continue
        validator = root.evolve(schema=expected.constraints)
        faults: dict[object, list[str]] = {}
        for row, value in enumerate(stored_values(column, column.body)):
            key = id(value) if isinstance(value, Table) else value
            if key not in faults:
                faults[key] = [_message(column.name, error) for error in validator.iter_errors(_instance(value))]
            yield from ((x, row, message) for message in faults[key])
    if shape.constraints:
        validator, names = root.evolve(schema=shape.constraints), [column.name for column in table.columns]
        for row, record in enumerate(_records(table)):
            for error in validator.iter_errors(record):
                name = str(error.path[0]) if error.path else None
                yield names.index(name) if name else 0, row, _message(name, error)


def _message(column: str | None, error: Any) -> str:
    subject = f"column {column!r}" if column else "the record"
    said = error.message.replace("None", "null", 1) if error.instance is None else error.message
    return f"{subject} breaks the schema's {error.validator or 'rule'}: {said[:_LONGEST_MESSAGE]}"
