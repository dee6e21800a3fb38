"""Where values sit, and what must not be taken for one."""

import kootable
import pytest

BOOK = """
[book.author]
labels = ["author", "by", "автор", "著者", "المؤلف", "συγγραφέας", "लेखक"]
[book.publisher]
labels = ["publisher", "éditeur"]
[book.price]
labels = ["price", "our price", "RRP"]
[book.released]
labels = ["release date", "publication date", "published"]
[book.website]
labels = ["web site"]
"""
PARTS = """
[processor]
labels = ["processor", "CPU", "процессор"]
[processor.frequency]
labels = ["frequency", "частота"]
type = "MHz"
[memory]
labels = ["memory", "память"]
[memory.frequency]
labels = ["frequency", "частота"]
type = "MHz"
"""


def found(html, model=BOOK, **options):
    (table,) = kootable.find(model, html, **options)
    return {name.removeprefix("book / "): v for name, v in table.records[0].values.items() if v is not None}


def rows(*texts):
    cells = ("".join(c if c.startswith("<t") else f"<td>{c}" for c in text.split("|")) for text in texts)
    return "<table>" + "".join(f"<tr>{row}" for row in cells) + "</table>"


@pytest.mark.parametrize(
    "html",
    [
        rows("Author|Ann Lee", "Binding|Cloth", "Publisher|Reed"),
        rows("<th>Author|Ann Lee", "<th>Publisher|Reed"),
        rows("Author|:|Ann Lee", "Publisher|:|Reed"),
        rows("Author:||Ann Lee", "Publisher:||Reed"),
        rows("Author|Ann Lee|Publisher|Reed", "Binding|Cloth|Pages|320"),
        rows("<th>Author|<th>Binding|<th>Publisher", "Ann Lee|Cloth|Reed"),
        rows("Author|Publisher", "Ann Lee|Reed"),
        rows("<th>Author|<th>Pages", "Ann Lee|320", "<th>Publisher|<th>Binding", "Reed|Cloth"),
        rows("<b>Author</b>", "Ann Lee", "<b>Publisher</b>", "Reed"),
        rows("<td colspan=2>Author:", "<td colspan=2>Ann Lee", "Publisher:|Reed"),
        rows("Author:<br>Binding:<br>Publisher:|Ann Lee<br>Cloth<br>Reed"),
        rows("<b>Author</b><br>Ann Lee|<b>Publisher</b><br>Reed"),
        rows("Author|Ann Lee", "Publisher|<img alt=Reed src=logo.png>"),
        rows("Author|Ann Lee", "Publisher|Reed", "Price|"),
        rows(rows("Author:") + "|" + rows("Ann Lee"), rows("Publisher:") + "|Reed"),
        "<div role=table><div role=row><span role=columnheader>Author</span><span role=columnheader>Publisher</span>"
        "</div><div role=row><span role=cell>Ann Lee</span><span role=cell>Reed</span></div></div>",
        "<dl><dt>Author<dd>Ann Lee<dt>Price<dd><dt>Publisher<dd>Reed</dl>",
        "<dl><div><dt>Author<dd>Ann Lee</div><div><dt>Publisher<dd>Reed</div></dl>",
        "<ul><li><b>Author</b>: Ann Lee<li><b>Publisher:</b> Reed</ul>",
        "<ul><li><span>Author</span><span>Ann Lee</span><li><span>Publisher</span><span>Reed</span></ul>",
        "<div><div>Author</div><div>Ann Lee</div></div><div><div>Publisher</div><div>Reed</div></div>",
        "<div>Author</div><div>Ann Lee</div><div>Publisher</div><div>Reed</div>",
        "<div><p>Author<p>Publisher</div><div><p>Ann Lee<p>Reed</div>",
        "<div><p><b>Ann Lee</b><p>Author</div><div><p><b>Reed</b><p>Publisher</div>",
        "<h4>Author</h4><p>Ann Lee<h4>Publisher</h4><p>Reed",
        "<div><h4>Author:</h4> <a href=/a>Ann Lee</a></div><div><h4>Publisher:</h4>Reed</div>",
        "<p>Author: Ann Lee<br>Binding: Cloth<br>Publisher: Reed",
        "<p>Author: Ann Lee, Binding: Cloth, Publisher: Reed",
        "<p>Author: Ann Lee | Publisher: Reed | In stock",
        "<p>Author: Ann Lee Publisher: Reed",
        "<p><b>Author</b> Ann Lee <b>Binding</b> Cloth <b>Publisher</b> Reed",
        "<p>Author – Ann Lee<p>Publisher ........ Reed",
        "<p>• AUTHOR(S): Ann Lee<p>• Publisher's name : Reed",
        "<p><b>Author</b><br>Ann Lee<br><b>Binding</b><br>Cloth<br><b>Publisher</b><br>Reed",
        "<pre>Author:    Ann Lee\nPublisher: Reed\nRead it today</pre>",
        "<h1>Tides <small>by <a href=/a>Ann Lee</a></small></h1><p>Publisher:<br>Reed",
        "<h1>Tides</h1><p>By Ann Lee<p>Cloth (Publisher: Reed)",
        "<p>Author<sup>1</sup>: Ann Lee<p>Publisher: <span hidden>zzz</span><del>Rush</del> Reed",
        "<p>Author: <a href=/a>Ann Lee</a> <a href=/all>See all books »</a><p>Publisher: Reed <a href=/r>(more)</a>",
        "<p><span itemprop=author>Ann Lee</span><p id=main_publisherName>Reed",
    ],
)
def test_each_layout_gives_the_same_values(html):
    assert found(html) == {"author": "Ann Lee", "publisher": "Reed"}


@pytest.mark.parametrize(
    ("label", "concept"),
    [
        ("АВТОРЫ", "author"),
        ("Автора", "author"),
        ("ＡＵＴＨＯＲＳ", "author"),
        ("著者", "author"),
        ("مؤلف", "author"),
        ("ΣΥΓΓΡΑΦΕΑΣ", "author"),
        ("लेखक", "author"),
        ("EDITEURS", "publisher"),
        ("Date of publication", "released"),
        ("Website", "website"),
        ("Recommended retail (RRP)", "price"),
    ],
)
def test_labels_match_in_any_script_case_and_inflection(label, concept):
    assert found(f"<p>{label}： 12") == {concept: "12"}


@pytest.mark.parametrize(
    "html",
    [
        "",
        "<p>The <b>price</b> of fame is high, said the author of this book.",
        "<p>By using this site you agree to its terms.",
        "<p>Site designed by <a href=/x>Studio Nine</a>",
        "<p>Posted by <a href=/x>reader77</a>",
        "<ul><li><a href=/1>Author</a><li><a href=/2>Title</a><li><a href=/3>Price</a><li><a href=/4>Year</a></ul>",
        "<ul><li>Author<li>Title<li>Price<li>Year</ul>",
        "<p>Sort by: <a href=/1>Author</a> | <a href=/2>Title</a> | <a href=/3>Price</a> | <a href=/4>Year</a>",
        "<h3>Price</h3><ul><li><a href=/1>$0 to $10</a><li><a href=/2>$10 to $20</a></ul>",
        "<form><label>Author:</label> <input value='Type a name'> <button>Search</button></form>",
        rows("Publisher:|<select><option>Any<option>Reed</select>"),
        rows("Author|", "Binding|Cloth"),
        "<p>Author:<p>Binding: Cloth",
        "<p>Shipping price: $4<p>Publisher code: 77",
        "<p>Date: 3 May 2020",
        "<p>Author: Binding:",
        "<p><b>Author:</b> <b>Binding:</b> Cloth",
        rows("Title|Price|Bids", "Tides||none"),
        rows("Price 2|none"),
        "<p>Price: <span style='text-decoration: line-through'>$4</span>",
        "<h2 class=author>About the author</h2><input id=publisher>",
        "<p hidden>Price: $4",
        "<script>var a = 'Price: $4'</script><!-- Price: $5 -->",
        "<p class=price>$4<p class=price>$5",
        "<h2>Author</h2><p>" + "She has written many books about the sea. " * 6,
    ],
)
def test_no_evidence_gives_null(html):
    assert found(html) == {}


def test_hidden_text_is_read_on_request():
    assert found("<p hidden>Price: $4", hidden=True) == {"price": "$4"}


def test_a_shortened_label_needs_known_labels_in_its_block():
    assert found("<ul><li>Publisher: Reed<li>Date: May 2020</ul>")["released"] == "May 2020"


def test_a_value_may_have_several_lines_or_items():
    assert found("<dl><dt>Authors<dd>Ann Lee<dd>Bo Kim</dl>") == {"author": "Ann Lee, Bo Kim"}
    assert found("<p>Price: <a href=/x>(12)</a> 345") == {"price": "(12) 345"}
    assert found("<p>Publisher: Reed,<br>4 Quay St<br><br>Order now") == {"publisher": "Reed, 4 Quay St"}


@pytest.mark.parametrize(
    ("html", "value"),
    [
        ("<p>Price: <b>$25</b> and this item ships free of charge on any weekday", "$25"),
        ("<p><b>Price:</b> New: $25 Used: $9 <b>Binding:</b> Cloth", "New: $25 Used: $9"),
        ("<p>Pages: 320 / 1,5 Price: $25 Stock: 4", "$25"),
        ("<p>Price: $25<br>Ships in 2 days", "$25"),
        ("<p>Price (25) 10", "(25) 10"),
    ],
)
def test_a_value_ends_where_a_reader_would_end_it(html, value):
    assert found(html) == {"price": value}


@pytest.mark.parametrize("label", ["Bus frequency", "Frequency (turbo)", "Max. frequency", "Bus <b>frequency</b>"])
def test_a_word_that_changes_the_quantity_makes_it_another_label(label):
    assert found(f"<h2>CPU</h2><p>{label}: 4 GHz", PARTS) == {}


def test_the_pages_own_value_outranks_a_list_of_others():
    others = "".join(f"<li><a href=/b>Book</a><p>Price: ${n}" for n in range(3))
    assert found(f"<ul>{others}</ul><p>Price: $20") == {"price": "$20"}


def test_an_elements_name_backs_a_faint_label():
    html = "<div><div>Price</div><div id=price>$20</div></div><h2>Other sellers</h2><p>Price: $25"
    assert found(html) == {"price": "$20"}


def test_the_more_specific_label_wins():
    assert found("<p>Price: $20<p>Our price: $15") == {"price": "$15"}


@pytest.mark.parametrize(
    "html",
    [
        rows("<th>Title|<th>Price", "Tides|$4", "Reeds|$5"),
        rows("|Tides|Reeds", "Price|$4|$5"),
        "<ul><li>Price: $4<li>Price: $5</ul>",
        "<ul>" + "<li>Price: $4" * 30 + "<li>Price: $5</ul>",
    ],
)
def test_several_values_give_null_and_a_warning(html):
    (table,) = kootable.find(BOOK, html)
    assert table.records[0]["book / price"] is None
    assert ["several values" in problem.message for problem in table.problems] == [True]


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Memory</h2><p>Frequency: 1600 MHz<h2>Screen</h2><p>Frequency: 60 Hz<h2>CPU</h2><p>Frequency: 2.2 GHz",
        "<h2>CPU</h2><h3>Clocks</h3><p>Frequency: 2.2 GHz<h2>Memory</h2><h3>Clocks</h3><p>Frequency: 1600 MHz",
        "<p>Частота памяти: 1600 МГц<p>Частота процессора: 2,2 ГГц",
        "<p>Memory, Frequency: 1600 MHz<p>Processor, Frequency: 2.2 GHz",
        "<p>Memory: Frequency: 1600 MHz<p>Processor: Frequency: 2.2 GHz",
        "<p>Memory: 8 GB, frequency: 1600 MHz<p>Processor: K9, frequency: 2.2 GHz",
        "<p><b>Memory</b><br>Slots: 2<br>Frequency: 1600 MHz<br><b>CPU</b><br>Frequency: 2.2 GHz",
        "<ul><li>Memory<ul><li>Frequency: 1600 MHz</ul><li>Processor<ul><li>Frequency: 2.2 GHz</ul></ul>",
        "<dl><dt>Memory<dd><dl><dt>Frequency<dd>1600 MHz</dl><dt>CPU<dd><dl><dt>Frequency<dd>2.2 GHz</dl></dl>",
        "<fieldset><legend>Memory</legend>Frequency: 1600 MHz</fieldset>"
        "<details><summary>CPU</summary>Frequency: 2.2 GHz",
        "<div><h3>Memory specifications</h3><a href=/m>more</a></div><p>Frequency: 1600 MHz"
        "<div><h3>Processor features</h3><a href=/p>more</a></div><p>Frequency: 2.2 GHz",
        rows("Memory|8 GB", "Frequency|1600 MHz", "CPU|K9", "Frequency|2.2 GHz", "Screen|IPS", "Frequency|60 Hz"),
        rows("Memory|", "Slots|2", "Frequency|1600 MHz", "CPU|", "Socket|S1", "Frequency|2.2 GHz"),
        rows("<td rowspan=2>Memory|Slots|2", "Frequency|1600 MHz", "<td rowspan=2>CPU|Frequency|2.2 GHz", "Cache|4 MB"),
        rows("Memory|Frequency|1600 MHz", "CPU|Socket|S1", "|Frequency|2.2 GHz"),
        rows("Memory|" + rows("Frequency|1600 MHz"), "CPU|" + rows("Socket|S1", "Frequency|2.2 GHz")),
        rows("<th>Part|<th>Frequency (MHz)", "Screen|0.1", "Memory|1600", "CPU|2200"),
        rows("<th>|<th>Memory|<th>CPU", "Frequency|1600 MHz|2.2 GHz"),
        rows("<th colspan=2>Memory|<th>CPU", "<th>Slots|<th>Frequency|<th>Frequency", "2|1600 MHz|2.2 GHz"),
        rows("Memory frequency|MHz|1600", "CPU frequency|2.2|GHz"),
    ],
)
def test_the_parent_tells_one_label_from_another(html):
    assert found(html, PARTS) == {"processor / frequency": 2200, "memory / frequency": 1600}


def test_another_parts_value_is_not_borrowed():
    assert found("<h2>Memory</h2><p>Frequency: 1600 MHz", PARTS) == {"memory / frequency": 1600}
    assert found("<h2>CPU</h2><p>Cache: 4 MB<h2>Screen</h2><p>Frequency: 60 Hz", PARTS) == {}


def test_a_shared_label_with_no_parent_is_null_and_says_why():
    (table,) = kootable.find(PARTS, "<p>Frequency: 1600 MHz")
    assert set(table.records[0].values.values()) == {None}
    assert "may as well be memory.frequency" in table.problems[0].message


def test_a_label_that_only_one_concept_has_needs_no_parent():
    model = PARTS.partition("[memory]")[0]
    assert found("<p>Frequency: 2.2 GHz", model) == {"processor / frequency": 2200}
    assert found(rows("CPU|Socket|S1", "Screen|Frequency|60 Hz"), model) == {}
