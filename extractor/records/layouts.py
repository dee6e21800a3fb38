"""Which pages' records come from one template of a site."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple
from urllib.parse import urlsplit

from ...page.dom import Element
from .nodes import descendants
from .similarity import RELATED, commonest, distance, signature
from .tabulate import PageRegion

_MAX_RECORDS = _MAX_COMPARED = 200


class Layout(NamedTuple):
    """What a region looks like, small enough to keep for every kind of page in a run."""

    # Regions can only be alike if they agree in these: the host, the language, the records' tag and any headers.
    key: tuple[str, ...]
    opener_class: str
    path: tuple[str, ...]
    shape: str
    # The tags and first classes of the records' nodes, each with its parent's.
    parts: frozenset[tuple[tuple[str, str], tuple[str, str]]]

    @classmethod
    def of(cls, found: PageRegion) -> Layout:
        page, region = found
        records = region.records[:: len(region.records) // _MAX_RECORDS + 1]
        (tag, opener_class), _ = commonest([signature(record[0]) for record in records])[0]
        around = [node for node in records[0][0].dom.ancestors if type(node) is Element]
        language = (page.language(around[0]) if around else None) or ""
        headers = [column.name for column in region.readings[0].table.columns] if region.is_whole_table else []
        tops = [node for record in records for node in record]
        parts = {(signature(node), signature(child)) for node in descendants(tops) for child in node.children}
        parts.update((("", ""), signature(node)) for node in tops)
        key = (host_of(page.url), language, tag, *headers)
        return cls(key, opener_class, tuple(node.tag for node in around), region.shape, frozenset(parts))

    def is_like(self, other: Layout) -> bool:
        if self.key != other.key or len(self.key) > 3:
            return self.key == other.key
        own, others = ({child for _, child in each.parts if child[1]} for each in (self, other))
        shared = len(own & others)
        if shared * 2 < min(len(own), len(others)) or bool(own) != bool(others):
            return False
        if shared > 3 and (self.opener_class == other.opener_class or shared * 3 > len(own | others) * 2):
            return True
        is_in_place = self.opener_class == other.opener_class and (bool(self.opener_class) or self.path == other.path)
        return is_in_place and distance(self.shape, other.shape) <= RELATED


class Layouts:
    """Numbers the layouts as they are met."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[str, ...], deque[tuple[int, Layout]]] = {}
        self._count = 0

    def add(self, layout: Layout) -> tuple[int, bool]:
        """The number of the layout that this one is like, and whether it is new."""
        known = self._by_key.setdefault(layout.key, deque(maxlen=_MAX_COMPARED))
        for number, other in known:
            if layout.is_like(other):
                return number, False
        known.append((self._count, layout))
        self._count += 1
        return self._count - 1, True


def host_of(url: str | None) -> str:
    return urlsplit(url or "").hostname or ""
