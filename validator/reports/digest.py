"""A run's blocks, folded across pages, and the examples that stand for them when there are too many to read."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import count, zip_longest
from typing import NamedTuple

from .blocks import Block
from .repeats import REPEATED, message_kind
from .terminal import Terminal

# A run of several pages is listed in full up to this many lines. Otherwise its examples take about so many.
_MOST_LINES, _EXAMPLE_LINES = 250, 170
_WORST_PAGES, _EXAMPLES = 10, 36
# Examples are chosen from this many faults of a rule, so that memory stays level on a large site.
_MOST_KEPT = 2000


class PageBlocks(NamedTuple):
    errors: int
    warnings: int
    name: str
    blocks: list[Block]


@dataclass(eq=False, repr=False)
class Fault:
    """Blocks with the same key. `listed` has those to show, each with its place in the run."""

    listed: list[tuple[int, Block]] = field(default_factory=list)
    # Where it first stands on each of the first few pages.
    places: list[str] = field(default_factory=list)
    pages: int = 0
    size: int = 0

    @property
    def first(self) -> Block:
        return self.listed[0][1]

    @property
    def is_repeated(self) -> bool:
        return self.pages >= REPEATED

    def lines(self, block: Block) -> int:
        return block.height + 1 + self.is_repeated


class Digest:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.worst: list[PageBlocks] = []
        self._faults: dict[Hashable, Fault] = {}
        self._kept: Counter[str] = Counter()
        self._order, self._pages = count(), 0

    def add(self, page: PageBlocks) -> None:
        self._pages += 1
        if len(self.worst) < _WORST_PAGES or page[:2] > self.worst[-1][:2]:
            self.worst = nlargest(_WORST_PAGES, [*self.worst, page._replace(blocks=[])], key=lambda each: each[:2])
        on_page = set()
        for block in page.blocks:
            if (fault := self._faults.get(block.key)) is None:
                if self._pages > 1 and all(self._kept[rule] >= _MOST_KEPT for rule, _ in block.messages):
                    continue
                self._kept.update(rule for rule, _ in block.messages)
                fault = self._faults[block.key] = Fault()
            if fault not in on_page:
                on_page.add(fault)
                fault.pages += 1
                if fault.pages <= REPEATED:
                    fault.places.append(f"{page.name}:{block.line}")
            fault.size += block.size
            if fault.is_repeated:
                del fault.listed[1:]
            else:
                block.write_out(self._terminal)
                fault.listed.append((next(self._order), block))

    def is_large(self) -> bool:
        lines = sum(fault.lines(block) for fault in self._faults.values() for _, block in fault.listed)
        return self._pages > 1 and lines > _MOST_LINES

    def in_order(self) -> list[tuple[Fault, Block]]:
        listed = {order: (fault, block) for fault in self._faults.values() for order, block in fault.listed}
        return [listed[order] for order in sorted(listed)]

    def examples(self, rules: list[str]) -> list[Fault]:
        """At least one for each of these rules, and then more in turn while there is room. They keep this order."""
        most = max(_EXAMPLES // len(rules), 3)
        ranked = {rule: self._ranked(rule)[:most] for rule in rules}
        chosen: dict[Fault, int] = {}
        shown: set[tuple[str, str]] = set()
        room = _EXAMPLE_LINES
        for turn, faults in enumerate(zip_longest(*ranked.values())):
            for position, (rule, fault) in enumerate(zip(rules, faults, strict=True)):
                if fault is None or fault in chosen or (turn and fault.lines(fault.first) > room):
                    continue
                kinds = _kinds(fault.first)
                # A table's missing parts are one block, which serves as the example of several rules.
                if turn or (rule, kinds[rule]) not in shown:
                    chosen[fault] = position
                    shown.update(kinds.items())
                    room -= fault.lines(fault.first)
        return sorted(chosen, key=chosen.__getitem__)

    def _ranked(self, rule: str) -> list[Fault]:
        """The commonest first, but each kind of message before any comes again."""
        by_kind: dict[str, list[Fault]] = {}
        faults = [fault for fault in self._faults.values() if any(own == rule for own, _ in fault.first.messages)]
        for fault in sorted(faults, key=lambda fault: (-fault.pages, -fault.size)):
            by_kind.setdefault(_kinds(fault.first)[rule], []).append(fault)
        return [fault for faults in zip_longest(*by_kind.values()) for fault in faults if fault]


def _kinds(block: Block) -> dict[str, str]:
    """By rule, the block's messages without their numbers and quotations."""
    return {rule: message_kind(message) for rule, message in block.messages}
