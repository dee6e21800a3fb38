"""What a format could not hold as it was, counted over a whole run."""

from collections import Counter

from ..convention.model.table import Table
from ..support.wording import counted, option


class Remarks:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()

    def add(self, count: int, thing: str, fate: str) -> None:
        """`add(2, "note", "left out")` reads `2 notes left out`."""
        if count:
            self.counts[thing, fate] += count

    def update(self, other: "Remarks") -> None:
        self.counts.update(other.counts)

    def kept_as_text(self, name: str, reason: str) -> None:
        self.add(1, "column", f"named {name!r} written as text, since {reason}")

    def summary_left_out(self, table: Table) -> None:
        for column in table.columns[:1]:
            self.add(len(column.summary.values), "summary row", f"left out; {option('summary', True)} adds them")

    def notes_left_out(self, table: Table) -> None:
        self.add(len(table.notes), "note", "left out; JSON, Parquet, XLSX, SQLite and Data Packages hold them")

    def links_left_out(self, table: Table) -> None:
        count = sum(len(note.links) for column in table.columns for note in column.body.annotations.values())
        self.add(count, "link", f"left out; {option('links', True)} adds them")

    def lines(self) -> list[str]:
        """Those that name a column come last, since there may be any number of them."""
        ranked = sorted(self.counts, key=lambda remark: remark[0] == "column")
        return [f"{counted(self.counts[thing, fate], thing)} {fate}" for thing, fate in ranked]
