"""Finding a schema's table on a page that may have changed."""

from collections.abc import Sequence

from ...convention.model.table import Table
from ...support.wording import option
from ..tables.reading import Reading
from .contract import Contract, Identity
from .pairing import folded, pair_columns


def _is_named(table: Table, identity: Identity) -> tuple[bool, bool]:
    """Whether the table has the caption, and whether it has the id."""
    has_caption = bool(identity.caption) and folded(table.caption) == folded(identity.caption)
    return has_caption, bool(identity.id) and table.id == identity.id


def locate(readings: Sequence[Reading], contract: Contract) -> Reading | str:
    """The table, or why it cannot be found. Another table of the same shape is never taken for it."""
    wanted, identity = contract.shape.columns, contract.identity
    shared = {reading: len(pair_columns(wanted, reading.table.columns)) for reading in readings}
    # Captions outrank ids, which site generators often number by position.
    ranks = {
        reading: (named, shared[reading])
        for reading in readings
        if (named := _is_named(reading.table, identity))
        >= max((_is_named(reading.table, twin) for twin in contract.lookalikes), default=named)
        and (named[0] or (named[1] and shared[reading]) or 2 * shared[reading] >= len(wanted))
    }
    name = f"the table {identity.caption!r}" if identity.caption else f"the table of {contract.name}"
    best = max(ranks.values(), default=None)
    found = [reading for reading, rank in ranks.items() if rank == best]
    if best is None or (not any(best[0]) and best[1] < len(wanted) and _has_another_caption(found[0].table, identity)):
        columns = ", ".join(repr(column.name) for column in wanted[:5]) + ", …" * (len(wanted) > 5)
        return f"{name} is gone: no table has its caption or id, and none that could be it has its columns ({columns})"
    # Tables that nothing else tells apart keep their order, as long as none comes or goes.
    others = [reading.table for reading in readings if reading not in found]
    twins = [
        twin
        for twin in contract.lookalikes
        if _are_named_alike(twin, identity) or not (any(best[0]) or any(any(_is_named(t, twin)) for t in others))
    ]
    if len(found) == len(twins) + 1:
        return found[sum(twin.index < identity.index for twin in twins)]
    indexes = ", ".join(str(reading.index) for reading in found[:10])
    cause = "or one just like it is gone" if len(found) <= len(twins) else "cannot be told from others like it"
    return f"{name} {cause} (see table {indexes}); choose with {option('table')}, and write the schema again"


def _has_another_caption(table: Table, identity: Identity) -> bool:
    return bool(table.caption and identity.caption)


def _are_named_alike(one: Identity, other: Identity) -> bool:
    return folded(one.caption) == folded(other.caption) and one.id == other.id
