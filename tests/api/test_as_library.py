"""What a program that imports kootable can rely on."""

import subprocess
import sys
from pathlib import Path

import kootable
import pytest
from kootable.page import loader
from servers import Site, links, table

PAGE = "<table><caption>Crops</caption><tr><th>Crop<th>Sacks<tr><td>Oats<td>4<tr><td>Rye<td>7<tr><td>Spelt<td>9</table>"
MODEL = {"concepts": {"oats": {"labels": ["Oats"]}}}
EVERY_VERB = """
import gc, kootable
from pathlib import Path

def every_verb():
    tables = kootable.extract(Path("examples"))
    old = Path("examples/old-prices.html")
    kootable.lint(Path("examples")), kootable.fix(old, unsafe=True), kootable.mine(Path("examples/shop.html"))
    kootable.find(Path("examples/computer.toml"), Path("examples/computer-en.html"))
    kootable.schema(Path("examples/harvest.html")), kootable.generate(Path("examples/orchard.csv"))
    kootable.long(kootable.merge(tables))
"""


def run(program, folder):
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("setting", ["gc.disable()", "gc.set_threshold(10**9, 7, 8)"])
def test_the_garbage_collector_is_left_alone(setting, project, tmp_path):
    (tmp_path / "examples").symlink_to(project / "examples")
    program = f"""{EVERY_VERB}
{setting}
calls = []
for name in "collect disable enable freeze unfreeze set_threshold".split():
    setattr(gc, name, lambda *_, name=name: calls.append(name))
state = lambda: (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), gc.get_stats())
before = state()
every_verb()
print(calls, state() == before)
"""
    assert run(program, tmp_path) == "[] True"


@pytest.mark.parametrize("call", ["extract(page)", "lint(page)", "fix(page, unsafe=True)"])
def test_a_page_is_freed_without_the_collector(call, tmp_path):
    program = f"""
import gc, kootable
from kootable.page.document import Page
gc.disable()
page = {PAGE!r}
result = kootable.{call}
print(bool(result), sum(isinstance(each, Page) for each in gc.get_objects()))
"""
    assert run(program, tmp_path) == "True 0"


def test_what_the_loader_reads_every_verb_reads(monkeypatch):
    def results(source):
        verbs = (kootable.extract, kootable.lint, kootable.mine, kootable.schema)
        return [*(verb(source) for verb in verbs), kootable.find(MODEL, source), kootable.fix(source)]

    expected, parse = results(PAGE), loader.Page
    monkeypatch.setattr(loader, "Page", lambda content, *rest, **more: parse(content.replace("[", "<"), *rest, **more))
    assert results(PAGE.replace("<", "[")) == expected and all(expected)


TABLES = kootable.extract(PAGE + PAGE)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: kootable.extract(PAGE.encode("utf-16le")), "pass encoding='utf-16le'"),
        (lambda: kootable.extract(Path()), "pass the Path of each"),
        (lambda: kootable.lint(PAGE, select="nothing"), "select=: no rule"),
        (lambda: kootable.fix(PAGE, ignore=["nothing"]), "ignore=: no rule"),
        (lambda: kootable.generate(), "columns={'NAME': 'TYPE'}"),
        (lambda: kootable.generate("a,b\n1,2\n"), "caption='TEXT'"),
        (lambda: kootable.generate(TABLES, columns={"a": "kg"}), "header_rows=0; to set a type, use types="),
        (lambda: kootable.generate(TABLES, notes={"hint": "x"}), "notes= hint"),
        (lambda: kootable.generate(TABLES, jinja=True), "jinja=True is for one table; choose it with table="),
        (lambda: kootable.write(TABLES, "out.csv"), "kootable.merge"),
        (lambda: kootable.write(TABLES, "out.what"), "add format="),
        (lambda: kootable.write(TABLES, "-", "sqlite"), "format='sqlite' needs a place to write to; pass a path"),
    ],
)
def test_messages_name_arguments_and_no_flag(call, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(kootable.KootableError) as raised:
        call()
    assert advice in str(raised.value) and "--" not in str(raised.value)


def test_a_crawl_words_its_reasons_for_its_caller(cli, tmp_path):
    with Site({"/": table() + links("/old"), "/old": table()}) as site:
        done = kootable.crawl(site.url(), tmp_path / "a.warc.gz", exclude="old", delay=0)
        printed = cli("crawl", site.url(), "-o", "b.warc.gz", "--exclude", "old", "--delay", "0").stderr
        with pytest.raises(kootable.KootableError, match=r"^max_pages=0: give 1 or more"):
            kootable.crawl(site.url(), tmp_path / "c.warc.gz", max_pages=0)
        with pytest.raises(kootable.KootableError, match=r"^timeout=0: "):
            kootable.fetch(site.url(), timeout=0)
    assert done.skip_reasons == {"matched by exclude=": 1} and "matched by --exclude" in printed
