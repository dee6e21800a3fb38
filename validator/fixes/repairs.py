"""Writing out the repairs that a browser makes, where the page's tree then stays the same."""

import re

from ...page.repairs import Repair
from ...support.patterns import pattern
from .editor import Edit

_TAG = pattern(r"""<(/?)(\w++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_PART = r"(?:t[dhr]|thead|tbody|tfoot|caption)"
_NEXT_PART = pattern(rf"\s*+<(?:/?{_PART}|/table)[\s/>]", re.I)
_PART_TAG = pattern(rf"</?(?:{_PART}|table)[\s/>]", re.I)
_END_OF_CELL = pattern(r"\s*+</t[dh][\s>]", re.I)


def repair_edit(text: str, start: int, repair: Repair) -> Edit | None:
    """`start` is the offset of the tag that is repaired."""
    tag = _TAG.match(text, start) if repair.kind else None
    if tag is None:
        return None
    name, end = tag[2], tag.end()
    if repair.kind == "no-row":
        return start, start, ["<TR>" if name.isupper() else "<tr>"]
    if repair.kind == "stray-end":
        return start, end, []
    if repair.kind == "wrong-end":
        right = name.translate(str.maketrans("dhDH", "hdHD"))
        if text[end : end + 200].lstrip().lower().startswith(f"</{right.lower()}>"):
            return start, end, []
        return (start, end, [f"</{right}>"]) if _NEXT_PART.match(text, end) else None
    if repair.kind != "self-closed":
        return None
    slash = start + len(tag[0][:-2].rstrip())
    is_cell, following = name.lower() in ("td", "th"), _PART_TAG.search(text, end)
    if is_cell and following and following[0][:-1].lower() == f"</{name.lower()}":
        return slash, end, [">"]
    if name.lower() == "tr" and following and following[0][-3:-1].lower() in ("td", "th"):
        return None
    ending = _NEXT_PART if is_cell or name.lower() == "tr" else _END_OF_CELL
    return (slash, end, [f"></{name}>"]) if ending.match(text, end) else None
