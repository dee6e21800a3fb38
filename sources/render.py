"""A page as Chromium shows it, after its scripts have run."""

from __future__ import annotations

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..formats.extras import require_extra
from ..page.boxes import BOX
from ..page.loader import load_page
from ..page.source import Source
from ..support.errors import KootableError, LimitError
from ..support.wording import option
from .render_requests import Requests
from .web.access import Access
from .web.client import WebSource
from .web.session import Session

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MAX_SECONDS = 30
# A page that never stops loading or changing is read as it stands after this long.
_MAX_SETTLING_SECONDS = 10
_QUIET_SECONDS = 0.4
# Chromium itself can reach nothing: no name or address resolves, and WebRTC, which has sockets of its own, gets none.
# Whatever a page loads is handed over by Requests.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_NO_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection"
_UNTIL_STILL = """(quiet) => new Promise((done) => {
  let timer = setTimeout(done, quiet);
  const restart = () => { clearTimeout(timer); timer = setTimeout(done, quiet); };
  new MutationObserver(restart).observe(document, {subtree: true, childList: true, characterData: true});
})"""


def rendered(source: Source) -> Source:
    """The page's HTML as scripts left it, with `hidden` on what is not shown and a box on what is.

    Only a page fetched live may load anything from the network, and then under the rules that it was fetched by.
    """
    require_extra("playwright.async_api", "render")
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        raise KootableError(
            f"{option('render', True)} needs Chromium; install it so that one of {', '.join(BROWSERS)} is on PATH"
        )
    text = load_page(source).text
    access = source.access if isinstance(source, WebSource) else None
    with Session(access or Access()) as session:
        requests = Requests(source, text, session.client if access else None)
        html = session.start(_render(source.name, executable, requests)).result()
    return Source(source.name, content=html, url=source.url)


async def _render(name: str, executable: str, requests: Requests) -> str:
    from playwright.async_api import Error, async_playwright

    advice = f"try without {option('render', True)}"
    try:
        async with async_playwright() as playwright, await _launch(playwright, executable) as browser:
            return await asyncio.wait_for(_snapshot(browser, requests), MAX_SECONDS)
    except TimeoutError:
        raise LimitError(f"{name}: rendering took longer than the limit of {MAX_SECONDS} seconds; {advice}") from None
    except Error as error:
        cause = error.message.partition("\n")[0]
        raise KootableError(f"{name}: Chromium could not render the page ({cause}); {advice}") from error


async def _launch(playwright: Playwright, executable: str) -> Browser:
    # Playwright turns the sandbox off unless asked, and Chromium cannot start one as root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return await playwright.chromium.launch(executable_path=executable, args=_NO_NETWORK, chromium_sandbox=not is_root)


async def _snapshot(browser: Browser, requests: Requests) -> str:
    context = await browser.new_context(
        viewport={"width": 1280, "height": 1024}, service_workers="block", accept_downloads=False
    )
    await context.add_init_script(_NO_WEBRTC)
    await context.route("**/*", requests.answer)
    tab = await context.new_page()
    await tab.goto(requests.address, wait_until="commit", timeout=0)
    with suppress(TimeoutError):
        async with asyncio.timeout(_MAX_SETTLING_SECONDS):
            await tab.evaluate(_UNTIL_STILL, _QUIET_SECONDS * 1000)
            while requests.pending or await tab.evaluate("document.readyState") == "loading":
                await tab.evaluate(_UNTIL_STILL, _QUIET_SECONDS * 1000)
    return str(await tab.evaluate(Path(__file__).with_name("render_snapshot.js").read_text("utf-8"), BOX))
