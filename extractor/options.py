"""What a user may ask of `extract`."""

from collections.abc import Iterable, Mapping

from ..convention.datatypes.declarations import require_datatype
from ..support.errors import KootableError, require_counts
from ..support.locales import require_locale
from ..support.wording import option


class Options:
    """Which tables to read, and the decisions that the user takes out of our hands."""

    def __init__(
        self,
        *,
        table: int | str | None = None,
        match: str | None = None,
        all: bool = False,
        hidden: bool = False,
        comments: bool = False,
        locale: str | None = None,
        header_rows: int | None = None,
        stub_columns: int | None = None,
        types: Mapping[str, str] | None = None,
        units: Mapping[str, str] | None = None,
    ) -> None:
        if isinstance(table, str) and not table.startswith("#"):
            if not table.isdecimal():
                raise KootableError(f"{option('table', table)}: give an index from 0, or an id such as '#{table}'")
            table = int(table)
        require_counts(header_rows=header_rows, stub_columns=stub_columns)
        if locale is not None:
            require_locale(locale)
        self.table, self.match, self.all, self.hidden, self.comments = table, match, all, hidden, comments
        self.locale, self.header_rows, self.stub_columns = locale, header_rows, stub_columns
        self.types = {
            name: require_datatype(kind, option("types", {name: kind})) for name, kind in (types or {}).items()
        }
        self.units = dict(units or {})

    def require_columns(self, names: Iterable[str]) -> None:
        """Refuse an override for a column that no table has, which would otherwise do nothing in silence."""
        known = dict.fromkeys(names)
        for name in (*self.types, *self.units):
            if known and name not in known:
                listed = ", ".join(map(repr, list(known)[:20]))
                raise KootableError(f"no table has a column named {name!r}; the columns are {listed}")
