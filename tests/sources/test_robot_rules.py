import re

from hypothesis import given
from hypothesis import strategies as st
from kootable.sources.crawl.robot_rules import RobotRules

_RULES = st.lists(st.tuples(st.booleans(), st.from_regex(r"/[ab/*]{0,5}\$?", fullmatch=True)), max_size=6)


@given(_RULES, st.from_regex(r"/[ab/]{0,6}", fullmatch=True), st.sampled_from(["\n", "\r\n", "\r"]))
def test_the_longest_matching_rule_decides(rules, path, line_end):
    lines = ["User-agent: *", *(f"{'Allow' if allows else 'Disallow'}: {pattern}" for allows, pattern in rules)]
    matching = [(len(pattern), allows) for allows, pattern in rules if re.match(pattern.replace("*", ".*"), path)]
    found = RobotRules(line_end.join(lines), "kootable").allows(f"http://site.test{path}")
    assert found == max(matching, default=(0, True))[1]


@given(st.lists(st.sampled_from(["User-agent", "Disallow", "Crawl-delay", ":", "*", "\n", "%", "nan"]) | st.text()))
def test_any_text_gives_a_usable_delay_and_allows_what_it_does_not_name(pieces):
    rules = RobotRules("".join(pieces), "kootable")
    assert 0 <= rules.delay < float("inf")
    assert rules.allows("http://site.test/") or "disallow" in "".join(pieces).lower()
