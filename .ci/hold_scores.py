"""Fail if a figure in the given output of `score` is below the one in scores.txt, or is missing."""

import re
import sys
from pathlib import Path


def figures(file: Path) -> dict[str, float]:
    found = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        name, _, results = line.partition(": ")
        for label, value in re.findall(r"(?:^|; )([^;]+?) ([\d.]+) \(target", results):
            found[f"{name}: {label}"] = float(value)
    return found


reached, now = figures(Path(__file__).with_name("scores.txt")), figures(Path(sys.argv[1]))
fallen = [f"{name} fell from {value} to {now.get(name)}" for name, value in reached.items() if now.get(name, 0) < value]
sys.exit("\n".join(fallen) or None)
