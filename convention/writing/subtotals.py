"""Where each summary row stands: in its section, or in the footer."""

from itertools import groupby

from ..model.table import Table
from .display import DisplayedTable

Group = tuple[str, ...]


def subtotal_places(table: Table) -> list[int]:
    """For each summary row that stands among the records, how many records are above it. The rest close the table."""
    groups = table.summary_groups or [()] * table.summary_height
    if isinstance(table, DisplayedTable) and len(table.summary_places) == len(groups):
        places = list(table.summary_places)
    else:
        places = _by_groups(table, groups) if any(groups) and any(table.groups) else []
    while places and places[-1] == table.height and not groups[len(places) - 1]:
        places.pop()
    return places


def _by_groups(table: Table, groups: list[Group]) -> list[int]:
    """A Table keeps only a summary's sections, so it goes to the end of the next run of records that are in them."""
    runs, stop = [], 0
    for group, rows in groupby(table.groups):
        runs.append((group, stop := stop + len(list(rows))))
    groups = groups[: max(row for row, group in enumerate(groups) if group) + 1]
    # The last run that each may close, which leaves room for those after it.
    limits, limit = [], len(runs) - 1
    for group in reversed(groups):
        limits.append(limit := next((n for n in range(limit, -1, -1) if _is_in(runs[n][0], group)), limit))
    places, at = [], 0
    labels: set[tuple[Group, str]] = set()
    for group, label, limit in zip(groups, table.columns[0].summary.values, reversed(limits), strict=False):
        # The same label again closes a later section of the same name.
        start = at + ((group, str(label)) in labels)
        found = next((n for n in range(start, limit) if _is_in(runs[n][0], group)), limit) if group else at
        while group and runs[found][0] != group and found < limit and _is_in(runs[found + 1][0], group):
            found += 1
        labels = {*(labels if found == at else ()), (group, str(label))}
        places.append(runs[at := found][1])
    return places


def _is_in(inner: Group, outer: Group) -> bool:
    return inner[: len(outer)] == outer
