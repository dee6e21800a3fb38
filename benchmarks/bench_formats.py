"""Each output format, from page to file, beside pandas.read_html and its own writer."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from subprocess import check_output

import inputs
import kootable
from harness import KOOTABLE, Result, call, process, race

# Our file's name, and what pandas does with the frame `df` to write the same to `path`.
PEERS = {
    "table": ("out.txt", "df.to_string(path)"),
    "json": ("out.json", "df.to_json(path, orient='table')"),
    "jsonl": ("out.jsonl", "df.to_json(path, orient='records', lines=True)"),
    "csv": ("out.csv", "df.to_csv(path, index=False)"),
    "tsv": ("out.tsv", "df.to_csv(path, index=False, sep='\\t')"),
    "parquet": ("out.parquet", "df.to_parquet(path)"),
    "arrow": ("out.arrow", "df.to_feather(path)"),
    "xlsx": ("out.xlsx", "df.to_excel(path, index=False)"),
    "sqlite": ("out.db", "df.to_sql('t', __import__('sqlite3').connect(path), index=False, if_exists='replace')"),
    "datapackage": ("datapackage.json", "df.to_csv(path, index=False); pandas.io.json.build_table_schema(df)"),
}
FRAMES = {
    "to_pandas": "df.convert_dtypes()",
    "to_polars": "__import__('polars').from_pandas(df)",
    "to_arrow": "__import__('pyarrow').Table.from_pandas(df)",
}
PEER, TARGET = "pandas", 5


def pandas_code(page: Path, then: str, path: Path | None = None) -> str:
    return f"import pandas; path = {str(path)!r}; df = pandas.read_html({str(page)!r}, flavor='lxml')[0]; {then}"


def extract_to(page: Path, path: Path) -> None:
    kootable.write(kootable.extract(page), path)


def extract_frame(page: Path, method: str) -> None:
    getattr(kootable.extract(page)[0], method)()


def measure(folder: Path) -> Iterator[Result]:
    large, small = folder / "large.html", folder / "small.html"
    large.write_text(inputs.page(inputs.ordinary(inputs.rows(20_000, seed=31))))
    small.write_text(inputs.page(inputs.ordinary(inputs.rows(20, seed=32))))
    for name, (file, then) in PEERS.items():
        ours, theirs = folder / file, folder / f"pandas-{file}"
        for size, page in (("20 x 10", small), ("20,000 x 10", large)):
            command = process(KOOTABLE, "extract", page, "-o", ours)
            peer = process(sys.executable, "-c", pandas_code(page, then, theirs))
            yield race(f"{name}, {size}, command", command, PEER, peer, TARGET, turns=2)
        peer = call(partial(exec, pandas_code(large, then, theirs), {}))
        yield race(f"{name}, 20,000 x 10, Python", call(partial(extract_to, large, ours)), PEER, peer, TARGET, turns=2)
    for method, then in FRAMES.items():
        peer = call(partial(exec, pandas_code(large, then), {}))
        yield race(f"{method}, 20,000 x 10", call(partial(extract_frame, large, method)), PEER, peer, TARGET, turns=2)
    melted = pandas_code(large, "df.melt('Plot').to_csv(path, index=False)", folder / "pandas-long.csv")
    command = process(KOOTABLE, "extract", large, "--long", "-o", folder / "long.csv")
    yield race("--long to csv, 20,000 x 10, command", command, PEER, process(sys.executable, "-c", melted), TARGET, 2)
    yield from many_pages(folder)


def many_pages(folder: Path) -> Iterator[Result]:
    many = folder / "many"
    many.mkdir()
    for number in range(2000):
        (many / f"{number}.html").write_text(inputs.page(inputs.ordinary(inputs.rows(30, seed=number))))
    joined = (
        f"import pandas, pathlib; pages = sorted(pathlib.Path({str(many)!r}).iterdir()); "
        "frames = [pandas.read_html(page, flavor='lxml')[0].assign(source=str(page)) for page in pages]; "
        f"pandas.concat(frames).to_parquet({str(folder / 'pandas-all.parquet')!r})"
    )
    command = process(KOOTABLE, "extract", many, "--jobs", "1", "--merge", "-o", folder / "all.parquet")
    yield race("--merge to parquet, 2,000 pages", command, PEER, process(sys.executable, "-c", joined), TARGET, 1)
    # A child's peak starts from its parent's, so a fresh, small Python starts each of these.
    peak = "import sys; sys.path[0] = sys.argv[1]; import harness; print(harness.usage(sys.argv[2:])[1])"
    for name in ("json", "jsonl", "table"):
        argv = [sys.executable, "-c", peak, Path(__file__).parent, KOOTABLE, "extract", "--jobs", "1", "--format", name]
        peaks = [float(check_output([*argv, *[many] * times])) for times in (3, 1)]
        yield Result(f"{name}, peak memory on 6,000 pages", peaks[0], "ourselves on 2,000", peaks[1], 0.9, "MB")
