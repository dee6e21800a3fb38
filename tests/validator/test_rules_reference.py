"""The rule reference is generated from the rules, and its examples are true."""

import kootable
import pytest
from kootable.validator.rules import RULES


def rules_drawn(html, rule):
    options = {"schema": kootable.schema(rule.good)} if rule.name == "schema-mismatch" else {}
    return {finding.rule for finding in kootable.lint(html, profile=rule.profiles[0], **options)}


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_bad_example_draws_the_rule_and_the_good_one_does_not(rule):
    assert rule.name in rules_drawn(rule.bad, rule)
    assert rule.name not in rules_drawn(rule.good, rule)
    assert rule.summary and rule.why and rule.source


def test_the_reference_is_not_stale(cli, project):
    written = (project / "docs/rules.md").read_text(encoding="utf-8")
    assert cli("rules", "--markdown").stdout == written, "run `kootable rules --markdown > docs/rules.md`"


def test_rules_are_listed_and_explained(cli):
    assert [line.split()[0] for line in cli("rules").stdout.splitlines()] == sorted(RULES)
    assert RULES["missing-scope"].good in cli("rules", "missing-scope").stdout


def test_a_misspelt_rule_gets_a_suggestion(cli):
    done = cli("rules", "mising-scope")
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean missing-scope?" in done.stderr
