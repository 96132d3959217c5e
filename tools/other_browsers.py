"""Go from an upload to the downloads in WebKitGTK and Firefox, which the tests do not run.

    xvfb-run python -m tools.other_browsers [webkit] [firefox] [--screenshots DIR]

It needs `pip install -e '.[browsers]'`, Debian's webkit2gtk-driver, firefox-esr and xvfb, and
Mozilla's geckodriver on PATH. Each browser visits only an editor that this starts on loopback.
"""

# The tests do not install Selenium.
# pyright: basic, reportMissingImports=false

from __future__ import annotations

import argparse
import base64
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

_SAMPLE = Path(__file__).resolve().parent.parent / "samples" / "puzzle.jpg"
_PATIENCE = 60  # seconds
_DOWNLOADS = {
    "picture": b"\xff\xd8",
    "blank": b"%PDF",
    "text": b"Title",
    "page": b"<!doctype",
}
# WebKit's test browser asks in a dialog where to save, so each file is taken from its link.
_KEEP_DOWNLOADS = """
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => createObjectURL(window.downloaded = blob);
    HTMLAnchorElement.prototype.click = () => {};
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
_TAKE_DOWNLOAD = """
    const [done] = arguments, reader = new FileReader();
    if (!window.downloaded) return done(null);
    reader.onload = () => done(reader.result.split(",")[1]);
    reader.readAsDataURL(window.downloaded);
    window.downloaded = null;
"""


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH. See --help for what to install.")


def _start_webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def _start_firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


_BROWSERS = {"webkit": _start_webkit, "firefox": _start_firefox}


@contextmanager
def _editor(folder: Path) -> Generator[str]:
    """Run `glyph-photo serve` in a folder, and yield its address."""
    command = [sys.executable, "-m", "glyph_photo.cli", "serve", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def _text_of(element: WebElement) -> str:
    """Return an element's text. WebKit's driver gives none as `text` where overflow is hidden."""
    return str(element.get_property("textContent"))


class Visit:
    """The steps of a person at one browser. Each one waits for what it needs."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self._wait = WebDriverWait(driver, _PATIENCE, 0.2, [StaleElementReferenceException])

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def see(self, selector: str, text: str = "") -> WebElement:
        def find(_: WebDriver) -> list[WebElement]:
            return [e for e in self.all(selector) if e.is_displayed() and text in _text_of(e)]

        return self._wait.until(find, f"Nothing like {selector} {text!r} appeared.")[0]

    def click(self, selector: str, text: str = "") -> None:
        # Firefox's own element click refuses an unpainted shape, such as a cell.
        webdriver.ActionChains(self.driver).click(self.see(selector, text)).perform()

    def download(self, kind: str) -> bytes:
        self.click('[aria-label="Download"]')
        self.click(f'[data-download="{kind}"]')
        encoded = self._wait.until(lambda d: d.execute_async_script(_TAKE_DOWNLOAD), f"No {kind}.")
        return base64.b64decode(encoded)


def _check(visit: Visit, url: str, folder: Path, screenshot: Callable[[str], object]) -> None:
    driver = visit.driver
    driver.set_window_size(1200, 800)
    driver.get(url)
    visit.click("label", "Just a hint")
    screenshot("start")
    driver.find_element(By.ID, "file").send_keys(str(_SAMPLE))
    visit.see(".puzzle h2", "to find")
    for _ in range(2):
        visit.click(".word")
    driver.refresh()
    visit.see(".hint-arrow")
    assert not visit.all(".stroke"), "An answer showed with a hint."
    screenshot("hint")

    driver.execute_script(_KEEP_DOWNLOADS)
    visit.click(".switch")
    visit.see(".puzzle h2", "found")
    visit.click('[data-cell="0:0,0"]')
    visit.see("input.letter").send_keys("q")
    visit.see("#saved", "puzzle.solved.json")
    screenshot("solved")
    visit.click("#undo")
    visit.click("#recrop")
    visit.click("#cropping label", "Corners")
    visit.see(".handle")
    screenshot("corners")
    visit.click("#cropping button", "Cancel")

    files = {kind: visit.download(kind) for kind in _DOWNLOADS}
    for kind, start in _DOWNLOADS.items():
        assert files[kind].startswith(start), f"The {kind} download is not of its kind."
    assert not (errors := driver.execute_script("return errors")), errors

    (folder / "shared.html").write_bytes(files["page"])
    driver.get((folder / "shared.html").as_uri())
    visit.see(".puzzle h2", "found")
    driver.set_window_size(500, 800)
    screenshot("shared")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("browsers", nargs="*", metavar="webkit|firefox", help="Default: both.")
    parser.add_argument("--screenshots", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    if unknown := set(arguments.browsers) - set(_BROWSERS):
        parser.error(f"There is no browser {min(unknown)}. Choose webkit or firefox.")
    for name in arguments.browsers or _BROWSERS:
        _run(name, arguments.screenshots)


def _run(name: str, screenshots: Path | None) -> None:
    def screenshot(step: str) -> None:
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
            driver.get_screenshot_as_png()  # WebKit's first one may show an earlier frame
            time.sleep(1)
            driver.save_screenshot(screenshots / f"{name}-{step}.png")

    with (
        tempfile.TemporaryDirectory() as folder,
        _editor(Path(folder)) as url,
        _BROWSERS[name]() as driver,
    ):
        _check(Visit(driver), url, Path(folder), screenshot)
        print(f"{name} {driver.capabilities['browserVersion']}: every step passed.")


if __name__ == "__main__":
    main()
