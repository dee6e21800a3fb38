"""Keeping a URL's password out of whatever we print or store."""

from ..support.patterns import pattern

_LOGIN = pattern(r"^([^/]*//)[^/?#]*@")
_ANY_LOGIN = pattern(r"(?s)^([^/@]*//)?.*@")


def without_login(url: str) -> str:
    """The user name goes too, since that is where many sites want a token."""
    return _LOGIN.sub(r"\1", url)


def without_possible_login(text: str) -> str:
    """For what is no valid URL, perhaps because of a `/` or `#` in its password."""
    return _ANY_LOGIN.sub(r"\1", text)
