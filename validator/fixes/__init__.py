"""How fixes change the source of a table."""
