"""What a user may ask of `extract`."""

from collections.abc import Iterable, Mapping

from ..convention.datatypes.declarations import Declaration, parse_scale, require_datatype
from ..support.errors import KootableError, require_counts
from ..support.globs import for_column, unmatched
from ..support.locales import require_locale
from ..support.wording import option


class Options:
    """Which tables to read, and the decisions that the user takes out of our hands."""

    def __init__(
        self,
        *,
        table: int | str | None = None,
        match: str | None = None,
        title: str | None = None,
        all: bool = False,
        hidden: bool = False,
        comments: bool = False,
        locale: str | None = None,
        header_rows: int | None = None,
        stub_columns: int | None = None,
        types: Mapping[str, str] | None = None,
        units: Mapping[str, str] | None = None,
        scales: Mapping[str, int | str] | None = None,
        missing: str | Iterable[str] | None = None,
        apply_scale: bool = False,
    ) -> None:
        if isinstance(table, str) and not table.startswith("#"):
            if not table.isdecimal():
                raise KootableError(f"{option('table', table)}: give an index from 0, or an id such as '#{table}'")
            table = int(table)
        require_counts(header_rows=header_rows, stub_columns=stub_columns)
        if locale is not None:
            require_locale(locale)
        self.table, self.match, self.title = table, match, title
        self.all, self.hidden, self.comments = all, hidden, comments
        self.locale, self.header_rows, self.stub_columns = locale, header_rows, stub_columns
        self.types = {
            name: require_datatype(kind, option("types", {name: kind})) for name, kind in (types or {}).items()
        }
        self.units, self.apply_scale = dict(units or {}), apply_scale
        self.scales = {name: _required_scale(name, scale) for name, scale in (scales or {}).items()}
        self.missing = [" ".join(word.split()) for word in ([missing] if isinstance(missing, str) else missing or ())]

        # By column, the decimal mark and day order that a schema has kept.
        self.notations: dict[str, tuple[str | None, bool | None]] = {}

    def type_of(self, name: str) -> Declaration | None:
        return for_column(self.types, name)

    def scale_of(self, name: str) -> int | None:
        return for_column(self.scales, name)

    def require_columns(self, names: Iterable[str]) -> None:
        """Refuse an override for a column that no table has, which would otherwise do nothing in silence."""
        given = *self.types, *self.units, *self.scales
        known = dict.fromkeys(names if given else ())
        for name in unmatched(given, known) if known else ():
            listed = ", ".join(map(repr, list(known)[:20]))
            raise KootableError(f"no table has a column named {name!r}; the columns are {listed}")


def _required_scale(name: str, scale: int | str) -> int:
    text = str(scale).removesuffix(".0").replace(",", "").replace("_", "")
    number = (
        10 ** int(text[2:])
        if text[:2].lower() == "1e" and text[2:].isdecimal() and len(text) < 5
        else parse_scale(text)
    )
    if number is None:
        raise KootableError(f"{option('scales', {name: scale})}: give a whole number, such as 1000 for thousands")
    return number
