"""`--render`, in real Chromium."""

import asyncio
import select
import socket

import kootable
import pytest
from kootable.sources import render
from servers import Site, redirect, reply

pytestmark = pytest.mark.usefixtures("chromium")
NAMES = ["Apple", "Pear", "Quince", "Medlar"]
LIST = """
document.body.insertAdjacentHTML("beforeend", items.map(
  (name, n) => `<div class="card"><h3>${name}</h3><p>$${n + 1}</p></div>`).join(""));
"""


def pairs(tables):
    return [(record["title"], record["price"]) for record in tables[0].records]


def saved(folder, html):
    folder.mkdir(exist_ok=True)
    (folder / "page.html").write_text(html, "utf-8")
    return folder / "page.html"


def test_boxes_get_right_what_the_tag_tree_gets_wrong(cli, tmp_path):
    """The prices stand apart in the markup, in another order, and only the style sheet lays each on its card."""
    cards = "".join(f'<div class="card at{n}"><h3>{name}</h3><p>A hardy tree</p></div>' for n, name in enumerate(NAMES))
    prices = "".join(f'<div class="price at{n}">${n + 1}</div>' for n in (2, 0, 3, 1))
    (tmp_path / "shop.css").write_text(
        ".card, .price {position: absolute} .card {top: 0; width: 190px; height: 200px} .price {top: 150px}"
        ".sold {display: none}" + "".join(f".at{n} {{left: {n * 200}px}}" for n in range(4))
    )
    sold = '<div class="card sold"><h3>Fig</h3><p>A tender tree</p></div>'
    page = saved(tmp_path, f'<link rel="stylesheet" href="shop.css"><main>{cards}{sold}</main><p>Prices</p>{prices}')
    plain = kootable.mine(page)[0]
    assert plain.height == 4 and "$" not in "".join(plain.texts)
    records = cli("mine", page, "--render").json["tables"][0]["records"]
    assert [(each["values"]["title"], each["values"]["price"]) for each in records] == [
        *zip(NAMES, [1, 2, 3, 4], strict=True)
    ]


def test_a_page_whose_markup_matches_its_looks_is_mined_the_same(project):
    html = (project / "examples/shop.html").read_text("utf-8").replace('<base href="https://shop.example/">', "")
    style = "<style>ul {display: flex} img {float: left; width: 9px; height: 9px} nav {position: fixed}</style>"
    plain, shown = (kootable.mine(html + style, render=flag)[0] for flag in (False, True))
    assert shown.records == plain.records and shown.height == 4


def test_scripts_run_even_late_and_inside_a_running_loop(tmp_path):
    (tmp_path / "items.json").write_text('["Яблоко", "Pear", "Quince"]', "utf-8")
    script = f"setTimeout(async () => {{const items = await (await fetch('items.json')).json(); {LIST}}}, 100)"
    page = saved(tmp_path, f"<body><script>{script}</script>")

    async def in_a_notebook():
        return kootable.mine(page, render=True)

    assert kootable.mine(page) == []
    assert pairs(asyncio.run(in_a_notebook())) == [("Яблоко", 1), ("Pear", 2), ("Quince", 3)]


def test_a_table_in_a_shadow_tree_is_extracted_without_what_is_not_shown():
    html = """<div id="host"><span>Harvest</span></div><script>
      host.attachShadow({mode: "open"}).innerHTML = `<style>.key {display: none}</style><table>
        <caption><slot></slot></caption><col><col class="datatype-kg"><tr><th>Plot<th>Yield
        <tr><td>a &lt;b><td><span class="key">9</span>1.5<tr><td>c<td>2</table>`;
      location.href = "elsewhere.html"</script>"""
    (table,) = kootable.extract(html, render=True)
    assert table.caption == "Harvest" and table.columns[1].unit == "kg"
    assert [record.values for record in table.records] == [{"Plot": "a <b>", "Yield": 1.5}, {"Plot": "c", "Yield": 2}]


@pytest.fixture
def listeners():
    """A TCP and a UDP socket on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp, udp


def calling(tcp, udp):
    """A page that tries every way to reach the listeners."""
    host, peer = (f"127.0.0.1:{each.getsockname()[1]}" for each in (tcp, udp))
    tries = [
        f"fetch('http://{host}/')",
        f"navigator.sendBeacon('http://{host}/')",
        f"new WebSocket('ws://{host}/')",
        f"new EventSource('http://{host}/')",
        f"new WebTransport('https://{peer}/')",
        f"open('http://{host}/')",
        f"new Worker(URL.createObjectURL(new Blob([`new WebSocket('ws://{host}/'); fetch('http://{host}/')`])))",
        "navigator.serviceWorker.register('worker.js')",
        *(
            f"""const peer = new {window}.RTCPeerConnection({{iceServers: [{{urls: 'stun:{peer}'}},
                  {{urls: 'turn:{host}?transport=tcp', username: 'u', credential: 'c'}}]}});
                peer.createDataChannel('x'); peer.setLocalDescription()"""
            for window in ("window", "document.body.appendChild(document.createElement('iframe')).contentWindow")
        ),
    ]
    hints = "".join(f'<link rel="{rel}" href="http://{host}/">' for rel in ("preconnect", "dns-prefetch", "prefetch"))
    scripts = "".join(f"<script>{{{each}}}</script>" for each in tries)
    return f"""<body>{hints}<img src="http://{host}/"><iframe src="http://{host}/"></iframe>{scripts}
        <script>const items = {NAMES}; {LIST}</script>"""


def test_a_local_file_reaches_no_network(listeners, tmp_path):
    (tmp_path / "worker.js").write_text(f"fetch('http://127.0.0.1:{listeners[0].getsockname()[1]}/')")
    assert len(pairs(kootable.mine(saved(tmp_path, calling(*listeners)), render=True))) == 4
    assert select.select(listeners, [], [], 0.2)[0] == []


def test_that_page_does_reach_the_listeners_from_an_ordinary_browser(listeners, tmp_path, browser_page):
    browser_page.goto(saved(tmp_path, calling(*listeners)).as_uri(), wait_until="commit")
    assert all(select.select([each], [], [], 20)[0] for each in listeners)


def test_a_local_file_reads_only_what_lies_openly_in_its_folder(tmp_path):
    folder = tmp_path / "site"
    outside = tmp_path / "outside.js"
    sources = ["../outside.js", "..%2Foutside.js", outside.as_uri(), f"/{outside}", "link.js", ".hidden.js", "own.js"]
    scripts = "".join(f'<script src="{source}"></script>' for source in sources)
    page = saved(folder, f"<body><script>const items = ['Apple', 'Pear']</script>{scripts}<script>{LIST}</script>")
    for file in (outside, folder / ".hidden.js", folder / "own.js"):
        file.write_text(f"items.push('{file.stem}')")
    (folder / "link.js").symlink_to(outside)
    assert [title for title, _ in pairs(kootable.mine(page, render=True))] == ["Apple", "Pear", "own"]


def test_a_url_loads_from_its_own_site_but_from_no_other_private_address(cli):
    script = reply("items.push('Private')", type="text/javascript")
    with Site({"*": script}, host="127.0.0.2") as private, Site() as site:
        sources = ["/moved.js", "/away.js", private.url("/direct.js")]
        site.routes = {
            "/": "<body><script>const items = ['Apple', 'Pear']</script>"
            + "".join(f'<script src="{source}"></script>' for source in sources)
            + f"<script>{LIST}</script>",
            "/moved.js": redirect("/own.js"),
            "/own.js": reply("items.push('Quince')", type="text/javascript"),
            "/away.js": redirect(private.url("/redirected.js")),
        }
        records = cli("mine", site.url(), "--render").json["tables"][0]["records"]
    assert [record["values"]["title"] for record in records] == ["Apple", "Pear", "Quince"]
    assert private.requests == [] and site.paths.count("/") == 1


def test_an_endless_script_is_stopped(monkeypatch):
    monkeypatch.setattr(render, "MAX_SECONDS", 2)
    with pytest.raises(kootable.KootableError, match="longer than the limit of 2 seconds"):
        kootable.mine("<script>while (true);</script>", render=True)


def test_a_missing_browser_or_library_is_named(cli, tmp_path):
    page = saved(tmp_path, "<p>Hello")
    done = cli("mine", page, "--render", env={"PATH": str(tmp_path)})
    assert done.returncode == 2 and "needs Chromium" in done.stderr
    (tmp_path / "playwright.py").write_text("raise ImportError('not installed')")
    done = cli("mine", page, "--render", env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2 and "pip install '.[render]'" in done.stderr


def test_a_rendered_cell_reads_as_its_style_sheets_set_it():
    css = ".off {visibility: hidden} .note {vertical-align: super} .loss::before {content: '-'} b {display: block}"
    rows = "<tr><td>K<td class=off>1<td>8<span class=note>2</span><td>3<b>4</b><tr><td>L<td class=loss>2<td>9<td>x"
    html = f"<style>{css}</style><table><tr><th>Lot<th>Low<th>High<th>Code{rows}</table>"
    (table,) = kootable.extract(html, render=True)
    assert [[*record.values()] for record in table] == [["K", None, 8, "3 4"], ["L", -2, 9, "x"]]
