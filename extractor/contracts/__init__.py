"""Holding a page to a table's schema: harmless change is absorbed, and harmful change is named."""
