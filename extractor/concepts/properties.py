"""An item's properties as plain values, with schema.org's offers, quantities and addresses opened."""

from collections.abc import Iterator
from typing import NamedTuple

from ...page.structured_data import Item, Literal
from ...support.patterns import pattern

# Items that hold more facts about the item around them. Any other nested item is another thing: a brand, a seller.
_DETAILS = frozenset(
    "offers pricespecification hasvariant aggregaterating address geo nutrition additionalproperty".split()
)
# What every item has, so that a detail's is not the item's.
_COMMON = frozenset({"name", "url", "description", "image", "identifier"})
_OTHER_THINGS = frozenset(
    "review reviews comment isrelatedto issimilarto isaccessoryorsparepartfor itemlistelement mainentity "
    "mainentityofpage ispartof breadcrumb potentialaction".split()
)
_LINKS = frozenset({"url", "image", "logo", "sameas", "thumbnailurl", "contenturl"})
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
# UN/CEFACT's codes, which `unitCode` uses.
_UNIT_CODES = {
    "KGM": "kg",
    "GRM": "g",
    "MGM": "mg",
    "TNE": "t",
    "LBR": "lb",
    "ONZ": "oz",
    "LTR": "L",
    "MLT": "mL",
    "KMT": "km",
    "MTR": "m",
    "CMT": "cm",
    "MMT": "mm",
    "INH": "in",
    "FOT": "ft",
    "SMI": "mi",
    "MTK": "m2",
    "SEC": "s",
    "MIN": "min",
    "HUR": "h",
    "WTT": "W",
    "KWT": "kW",
    "VLT": "V",
    "HTZ": "Hz",
    "MHZ": "MHz",
}
_MEMBER = pattern(r"https?://schema\.org/(\w+)")
_URL = pattern(r"(?:https?:/)?/\S*+")
_ISO_8601 = pattern(r"\d{4}-\d\d-\d\d(?:[T ]\d.*)?|P[\dYMWDTHS.]++")
_DEEPEST = 3


class Property(NamedTuple):
    """A value of the property `name`. `path` names the properties that lead to it from the page's own item."""

    name: str
    text: str
    is_exact: bool = True
    unit: str = ""
    # A text that a page would print otherwise: `InStock`, a date, an address that was joined from its parts.
    is_coded: bool = False
    # The name of a nested item, such as an author.
    is_name: bool = False
    path: tuple[str, ...] = ()

    @property
    def owners(self) -> list[str]:
        """The steps of its path that lead to another thing."""
        return [step for step in self.path if step.lower() not in _DETAILS]


def properties_of(item: Item) -> Iterator[list[Property]]:
    """The values of each property, the item's own before those of the items in it."""
    level: list[tuple[Item, tuple[str, ...]]] = [(item, ())]
    seen = {item}
    for _ in range(_DEEPEST + 1):
        deeper = []
        for holder, path in level:
            for name, values in _named_values(holder, path):
                if found := [each._replace(path=path) for value in values if (each := _plain(name, value, holder))]:
                    yield found
                for value in values:
                    if isinstance(value, Item) and value not in seen and not _is_other_price(value):
                        seen.add(value)
                        deeper.append((value, (*path, name)))
        level = deeper


def _named_values(item: Item, path: tuple[str, ...]) -> Iterator[tuple[str, list[Literal | Item]]]:
    if path[-1:] == ("additionalProperty",):
        yield item.text("name"), [item]
        return
    is_detail = bool(path) and path[-1].lower() in _DETAILS
    for name, values in item.properties.items():
        if name.lower() not in _OTHER_THINGS and not (is_detail and name.lower() in _COMMON):
            yield name, values
    if (low := item.text("lowPrice")) and not item.text("price"):
        yield "price", [Literal(low if item.text("highPrice") == low else f"≥{low}")]


def _is_other_price(item: Item) -> bool:
    """A list price, a price per kilogram or a member's price, beside the one that is asked."""
    is_former = not item.text("priceType").endswith("SalePrice") and "priceType" in item.properties
    return is_former or not {"referenceQuantity", "validForMemberTier"}.isdisjoint(item.properties)


def _plain(name: str, value: Literal | Item, holder: Item) -> Property | None:
    if isinstance(value, Item):
        return _quantity(name, value) or _address(name, value) or _named(name, value)
    if member := _MEMBER.fullmatch(value.text):
        return Property(name, member[1], is_coded=True)
    # A link that carries an `itemprop` gives its target, where the page meant its text.
    if _URL.fullmatch(value.text) and name.lower() not in _LINKS:
        return None
    unit = _currency(holder) if name.lower().endswith("price") else ""
    return Property(name, value.text, value.is_exact, unit, is_coded=_ISO_8601.fullmatch(value.text) is not None)


def _currency(item: Item) -> str:
    return item.text("priceCurrency") or item.text("pricecurrency") or item.text("currency")


def _quantity(name: str, item: Item) -> Property | None:
    """A `QuantitativeValue`, a `MonetaryAmount` or a `PropertyValue`."""
    inner = next(iter(item.nested("value")), item)
    value = next((each for each in inner.properties.get("value", ()) if isinstance(each, Literal)), None)
    code = item.text("unitCode")
    unit = _currency(item) or _UNIT_CODES.get(code) or item.text("unitText") or code
    return Property(name, value.text, value.is_exact, unit) if value else None


def _address(name: str, item: Item) -> Property | None:
    address = item if item.text("name") else next(iter(item.nested("address")), item)
    text = ", ".join(filter(None, map(address.text, _ADDRESS_PARTS)))
    return Property(name, text, is_coded=True) if text and not item.text("name") else None


def _named(name: str, item: Item) -> Property | None:
    if name.lower() in _LINKS:
        return _plain(name, Literal(url), item) if (url := item.text("url")) else None
    found = _plain(name, Literal(text), item) if (text := item.text("name")) else None
    return found and found._replace(is_name=True)
