"""How strictly a page is held to the convention. The first is the default."""

PROFILES = ("koo", "paper", "html")
