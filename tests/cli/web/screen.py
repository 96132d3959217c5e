"""Finding things on the viewer's page, and working it by touch."""

import re
import time


def cell(page, position, puzzle=0):
    return page.locator(f'[data-cell="{puzzle}:{position[0]},{position[1]}"]')


def entry(page, word):
    return page.locator(".entry", has=page.get_by_text(word, exact=True))


def lit_stroke(page, word):
    return page.locator(f'.lit .stroke[data-word="{word}"]')


def lit_words(page):
    return page.locator(".entry.is-lit .text")


def missing_words(page):
    return page.locator(".entry.missing .text")


def headlines(page):
    return page.locator(".puzzle h2")


def letters(page):
    return page.locator(".letters text")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(locator):
    """As a person does: a tap that follows another at once, on the same spot, is a double tap."""
    locator.page.wait_for_timeout(500)
    locator.tap()


def double_tap(locator):
    locator.scroll_into_view_if_needed()
    locator.page.wait_for_timeout(500)
    x, y = middle(locator)
    touches, now = locator.page.context.new_cdp_session(locator.page), time.time()
    for kind, points, after in (
        ("touchStart", 1, 0),
        ("touchEnd", 0, 0.04),
        ("touchStart", 1, 0.2),
        ("touchEnd", 0, 0.24),
    ):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y}] * points, "timestamp": now + after}
        touches.send("Input.dispatchTouchEvent", event)
        if not points:  # a finger that waits while it is down may make a long press
            locator.page.wait_for_timeout(100)  # for the tap to take effect


def drag(page, *fingers):
    """Each finger is the point where it comes down and the one where it lifts."""
    touches = page.context.new_cdp_session(page)
    for step in range(5):
        points = [
            {"id": i, "x": x1 + (x2 - x1) * step / 4, "y": y1 + (y2 - y1) * step / 4}
            for i, ((x1, y1), (x2, y2)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def paste(page, text, target="body"):
    script = """(target, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.locator(target).first.evaluate(script, text)


def give(control, name, data):
    """Tap something that asks for a file, and choose one. Returns the page's file input."""
    with control.page.expect_file_chooser() as asked:
        tap(control)
    asked.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
    return asked.value.element


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def download(page, label, folder, press=lambda control: control.click()):
    press(button(page, "Download"))
    with page.expect_download() as started:
        press(page.locator("#download-menu button", has_text=re.compile(f"^{label}")))
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path
