"""Every lint rule. A new one needs only to be written, in one of these modules."""

from ..rule import Rule
from . import attributes, captions, columns, headers, layout, markup, parts, references, scopes, shape, totals, values

# Fixes run in this order, since each relies on those before it: a caption before the header is moved, `th` before
# `scope`, and datatypes last, since a table that declares them is read with less inference.
_MODULES = (markup, shape, attributes, layout, captions, headers, values, parts, scopes, references, columns, totals)
RULES: dict[str, Rule] = {
    rule.name: rule for module in _MODULES for rule in vars(module).values() if type(rule) is Rule
}
