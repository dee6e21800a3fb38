"""`kootable rules`."""

import argparse

from ..support.errors import KootableError
from ..validator.manual import explanation, listing, reference
from ..validator.rule_names import unknown_rule
from ..validator.rules import RULES
from .console import FINE

EXAMPLE = "kootable rules missing-scope"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the rule to explain (default: list them all)")
    parser.add_argument("--markdown", action="store_true", help="print every rule in full, as in docs/rules.md")


def run(arguments: argparse.Namespace) -> int:
    if arguments.name is None:
        print(reference() if arguments.markdown else listing())
    elif arguments.name in RULES:
        print(explanation(RULES[arguments.name]))
    else:
        raise KootableError(unknown_rule(arguments.name))
    return FINE
