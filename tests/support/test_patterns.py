"""A lazy pattern that is wrong would otherwise fail only when some page first needs it."""

import subprocess
import sys

COMPILE_ALL = """
import gc, importlib, pkgutil, warnings
import kootable
from kootable.support.patterns import pattern

for module in pkgutil.walk_packages(kootable.__path__, "kootable."):
    importlib.import_module(module.name)
lazy = type(pattern(""))
warnings.simplefilter("error")
print(len([each.pattern for each in gc.get_objects() if type(each) is lazy]))
"""


def compile_all(folder, before=""):
    return subprocess.run([sys.executable, "-c", before + COMPILE_ALL], cwd=folder, capture_output=True, text=True)


def test_every_lazy_pattern_compiles(tmp_path):
    done = compile_all(tmp_path)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 50


def test_a_wrong_pattern_would_be_noticed(tmp_path):
    done = compile_all(tmp_path, "from kootable.support.patterns import pattern; wrong = pattern(lambda: '(a')")
    assert done.returncode == 1 and "unterminated subpattern" in done.stderr
