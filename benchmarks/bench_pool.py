"""Many pages on all cores, beside `--jobs 1`. The wall-clock rows need an idle machine."""

import filecmp
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import KOOTABLE, Result, process, race, usage
from sites import archived, elapsed, write_site

_VERBS = {"lint": ["lint"], "extract": ["extract", "--format", "jsonl"]}
# The share of the work that more cores cannot speed up.
_OWN_CPU = """
import sys, time
from kootable.cli.main import main
main(sys.argv[1:])
print(time.process_time(), file=sys.stderr)
"""


def measure(folder: Path) -> Iterator[Result]:
    site = write_site(folder / "site", 3000)
    for kind, source in (("files", site), ("WARC pages", archived(site))):
        for verb, words in _VERBS.items():
            yield from _speed(f"{verb} 3,000 {kind}", [*words, source], folder)
    few = [KOOTABLE, "lint", write_site(folder / "few", 20)]
    yield race("lint 20 files, CPU", process(*few), "--jobs 1", process(*few, "--jobs", "1"))
    small, large = (archived(write_site(folder / str(pages), pages)) for pages in (1000, 10_000))
    endings = {"Parquet": "parquet", "SQLite": "db", "CSV": "csv"}
    merges = {f"merge to {name}": ["extract", "--merge", "-o", folder / f"all.{end}"] for name, end in endings.items()}
    for verb, words in (_VERBS | merges).items():
        (few_seconds, few_megabytes), (seconds, megabytes) = (
            usage([KOOTABLE, *words, archive]) for archive in (small, large)
        )
        yield Result(f"{verb} 10,000 WARC pages, memory", megabytes, "1,000 pages", few_megabytes, 0.9, "MB")
        yield Result(f"{verb} 10,000 WARC pages, CPU", seconds, "ten times 1,000 pages", 10 * few_seconds)


def _speed(name: str, words: list[str | Path], folder: Path) -> Iterator[Result]:
    pooled, alone = folder / "pooled.out", folder / "alone.out"
    with pooled.open("wb") as out:
        done = subprocess.run([sys.executable, "-c", _OWN_CPU, *words], stdout=out, stderr=subprocess.PIPE, check=True)
    with alone.open("wb") as out:
        subprocess.run([KOOTABLE, *words, "--jobs", "1"], stdout=out, stderr=subprocess.DEVNULL, check=False)
    if not pooled.stat().st_size or not filecmp.cmp(pooled, alone, shallow=False):
        raise RuntimeError(f"{name}: the output depends on --jobs")
    ours, theirs = [KOOTABLE, *words], [KOOTABLE, *words, "--jobs", "1"]
    yield race(f"{name}, wall clock", elapsed(ours), "--jobs 1", elapsed(theirs), 1.7)
    yield Result(f"{name}, parent's CPU", float(done.stderr.split()[-1]), "--jobs 1", usage(theirs)[0])
