"""Print pip constraints that hold each of the product's dependencies at its lower bound."""

import re
import tomllib
from itertools import chain
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [needs for name, needs in project["optional-dependencies"].items() if name not in ("test", "dev", "bench")]
for requirement in chain(project["dependencies"], *extras):
    if bound := re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", requirement):
        print(f"{bound[1]}=={bound[2]}")
