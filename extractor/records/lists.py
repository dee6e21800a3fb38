"""Runs of like items among a record's other fields, such as the tags after a label."""

from collections.abc import Mapping, Sequence
from itertools import chain

from .captions import captioned_links
from .markup_names import is_named_as_item
from .nodes import LIST, TEXT, TagNode
from .prices import is_struck
from .similarity import signature
from .tag_tree import line_of


def with_lists(children: Mapping[int, Sequence[TagNode]]) -> Mapping[int, Sequence[TagNode]]:
    """Each record's children, with one node for a run of like items whose length varies from record to record."""
    if len(set(map(len, children.values()))) < 2 and not any(map(is_named_as_item, next(iter(children.values())))):
        return children
    runs = {row: _runs(nodes) for row, nodes in children.items()}
    by_kind: dict[tuple[str, str], list[list[TagNode]]] = {}
    for run in chain(*runs.values()):
        if _may_be_item(run[0]):
            by_kind.setdefault(signature(run[0]), []).append(run)
    lists = {run[0] for alike in by_kind.values() if _are_lists(alike) for run in alike}
    if not lists:
        return children
    return {
        row: [node for run in own for node in ([_list_of(run)] if run[0] in lists else run)]
        for row, own in runs.items()
    }


def _may_be_item(node: TagNode) -> bool:
    return node.field_count == 1 and node.size > 0 and (node.tag == "a" or (not node.is_block and bool(node.classes)))


def _runs(nodes: Sequence[TagNode]) -> list[list[TagNode]]:
    """The nodes, with like items gathered, and the commas between them."""
    runs: list[list[TagNode]] = []
    for node in nodes:
        back = 2 if len(runs) > 1 and runs[-1][0].tag == TEXT and runs[-1][0].text in (",", ";", "、") else 1
        first = runs[-back][0] if runs else None
        if first and _may_be_item(node) and _may_be_item(first) and signature(first) == signature(node):
            runs[-back:] = [[*chain(*runs[-back:]), node]]
        else:
            runs.append([node])
    return runs


def _are_lists(runs: Sequence[Sequence[TagNode]]) -> bool:
    if len(set(map(len, runs))) < 2 and not (len(runs[0]) > 1 and is_named_as_item(runs[0][0])):
        return False
    items = [node for run in runs for node in run if node.tag != TEXT]
    if any(map(is_struck, items)) or any(":" in item.text for item in items) or captioned_links(items):
        return False
    # Links with no class may be any two fields, unless commas or their numbers show a list.
    has_commas = len(items) < sum(map(len, runs))
    is_marked = bool(items[0].classes) and len({item.classes for item in items}) == 1
    return has_commas or max(map(len, runs)) > 2 or (is_marked and items[0].tag == "a")


def _list_of(run: Sequence[TagNode]) -> TagNode:
    node = line_of(run)
    node.tag, node.classes, node.shape, node.is_block = LIST, run[0].classes, run[0].shape, False
    return node
