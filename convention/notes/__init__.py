"""Footnotes and the marks that refer to them."""
