"""One writer per output format. To add a format, write its module and list it here."""

from importlib import import_module

from .base import Settings, Writer

# Each format's class, as `module.Class`, and the file name endings that choose it. The first ending is the usual one.
FORMATS = {
    "table": ("readable.ReadableWriter", (".txt",)),
    "json": ("json.JsonWriter", (".json",)),
    "jsonl": ("json.JsonLinesWriter", (".jsonl", ".ndjson")),
    "csv": ("delimited.CsvWriter", (".csv",)),
    "tsv": ("delimited.TsvWriter", (".tsv", ".tab")),
    "parquet": ("columnar.ParquetWriter", (".parquet", ".pq")),
    "arrow": ("columnar.ArrowWriter", (".arrow", ".feather")),
    "xlsx": ("xlsx.XlsxWriter", (".xlsx",)),
    "sqlite": ("sqlite.SqliteWriter", (".sqlite", ".sqlite3", ".db")),
    "datapackage": ("datapackage.DataPackageWriter", ("datapackage.json", ".zip")),
}


def format_of(file_name: str) -> str | None:
    """The format that a file's name asks for. The longest ending wins."""
    fitting = {end: name for name, (_, ends) in FORMATS.items() for end in ends if file_name.lower().endswith(end)}
    return fitting[max(fitting, key=len)] if fitting else None


def writer_for(format: str, settings: Settings) -> Writer:
    module, name = FORMATS[format][0].split(".")
    writer: Writer = getattr(import_module(f"{__name__}.{module}"), name)(settings)
    return writer
