"""Finding things on the viewer's page."""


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


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def download(page, label, folder):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        page.get_by_role("button", name=label).filter(has=page.locator("small")).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path
