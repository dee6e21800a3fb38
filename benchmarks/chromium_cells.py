"""Count the cells whose text or column differs from what Chromium draws, with scripts off and no network.

python benchmarks/chromium_cells.py FOLDER [-v]
"""

import shutil
import sys
from collections import Counter
from pathlib import Path

from kootable.page.loader import load_page
from kootable.page.source import Source
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from drawn_cells import compare


def main() -> None:
    counts: Counter[str] = Counter()
    files = sorted(Path(sys.argv[1]).glob("*.htm*"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(java_script_enabled=False, offline=True)
        for file in files:
            # As text, so that we read no style sheet that Chromium is denied.
            page = load_page(Source(file.name, content=file.read_bytes()))
            with context.new_page() as tab:
                for verdict, ours, theirs, place in compare(tab, page):
                    counts[verdict] += 1
                    if verdict != "same" and "-v" in sys.argv:
                        print(f"{verdict}\t{place}\t{ours[:150]!r}\t{theirs[:150]!r}")
    print(f"{len(files)} pages, {counts.total()} cells")
    for verdict, count in counts.most_common():
        print(f"{count:8} {verdict}")


if __name__ == "__main__":
    main()
