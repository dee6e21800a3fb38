"""From a page to tables of typed records."""
