"""Time kootable beside its peers and print the ratios, worst first.

    python benchmarks/run.py            every suite
    python benchmarks/run.py extract    the suite in bench_extract.py

A suite is a module with `measure(folder)`, which yields Results and may write its inputs to the folder.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import Result, Unavailable


def row(result: Result) -> str:
    costs = [f"{cost:.3g} {result.unit}" for cost in (result.ours, result.theirs)]
    target = (
        "" if result.target is None else f"{result.target:.3g}{'' if result.ratio >= result.target else ' (missed)'}"
    )
    return f"| {result.name} | {costs[0]} | {result.peer} | {costs[1]} | {result.ratio:.3g} | {target} |"


def main() -> None:
    suites = sorted(file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(sys.argv[1:]) - set(suites):
        sys.exit(f"no suite named {', '.join(unknown)}; choose from {', '.join(suites)}")
    for suite in sys.argv[1:] or suites:
        results = []
        with tempfile.TemporaryDirectory() as folder:
            try:
                for result in import_module(f"bench_{suite}").measure(Path(folder)):
                    results.append(result)
                    print(row(result), file=sys.stderr)
            except Unavailable as reason:
                print(f"{suite}: stopped early: {reason}", file=sys.stderr)
        print(f"\n### {suite}\n\n| Case | kootable | Peer | Peer's cost | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
        print("\n".join(map(row, sorted(results, key=lambda result: result.ratio))), flush=True)


if __name__ == "__main__":
    main()
