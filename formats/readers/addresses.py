"""Cells that hold just a web or e-mail address become links."""

from ...convention.model.table import Annotation, Column
from ...support.patterns import pattern

_ADDRESS = pattern(r"(?i)(?:https?://[^\s/?#]|(www\.)[\w-]++\.\w)\S*+|(mailto:)?([\w.+'-]++@[\w-]++(?:\.[\w-]++)++)")


def link_addresses(column: Column) -> None:
    if column.type != "string":
        return
    values = column.body.values
    joined = " ".join(filter(None, values))  # type: ignore[arg-type]
    for row, text in enumerate(values) if "://" in joined or "www." in joined or "@" in joined else ():
        if isinstance(text, str) and (found := _ADDRESS.fullmatch(text)):
            annotation = column.body.annotations.setdefault(row, Annotation(text))
            scheme = "https://" if found[1] else "mailto:" if found[3] and not found[2] else ""
            annotation.links = annotation.links or (scheme + text,)
