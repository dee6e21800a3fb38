"""Fonts that draw other signs than were typed: Symbol's `m` is μ, and its `¾` a dash."""

from functools import lru_cache

from ..support.patterns import pattern

_WORD = pattern("[A-Za-z]{3}")
_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
_SAME_IN_SYMBOL = "!%&()*+,-./0123456789:;<=>?[]|°±"
FONTS = {
    "symbol": str.maketrans(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@^¼¾ÒÓÔâãäå£³´¸¹º»¥¢²®¬\xad¯Ö×·" + _SAME_IN_SYMBOL,
        _GREEK + "≅⊥…—®©™®©™∑≤≥×÷≠≡≈∞′″→←↑↓√⋅•" + _SAME_IN_SYMBOL,
    ),
    "wingdings": str.maketrans("üûþýxo¨qln§áâéêñò", "✓✗☑☒☒☐☐☐●■▪↑↓↑↓↑↓"),
    "wingdings 2": str.maketrans("POR£ST", "✓✗☑☐☒☒"),
    "wingdings 3": str.maketrans("pqrs", "▲▼▲▼"),
    "webdings": str.maketrans("56ar", "▲▼✓✗"),
}
# Word also writes these fonts' characters in the private use area.
_FROM_PRIVATE_USE = {0xF000 + code: code for code in range(0x20, 0x100)}


@lru_cache(maxsize=256)
def symbol_font(families: str | None) -> str | None:
    """The key in FONTS of the first of these font families."""
    name = (families or "").partition(",")[0].strip(" \"'").lower()
    return name if name in FONTS else None


def as_drawn(text: str, font: str) -> str | None:
    """None for a picture that we do not know. A whole word is left alone, since its font is a slip."""
    typed, glyphs = text.translate(_FROM_PRIVATE_USE), FONTS[font]
    if _WORD.search(typed):
        return text
    is_known = font == "symbol" or all(ord(each) in glyphs or each.isspace() or each > "\xff" for each in typed)
    return typed.translate(glyphs) if is_known else None
