"""The editor on a word search that has no list."""

from playwright.sync_api import expect

from tests.cli.web.screen import button, headlines
from tests.solver.search.planted.grids import FARM, rows_hiding


def test_guesses_come_first_and_can_be_adopted(editor, visit, tmp_path):
    (tmp_path / "farm.txt").write_text("\n".join(rows_hiding(FARM)))
    page = visit(editor("farm.txt"))
    expect(headlines(page)).to_have_text(["9 likely words"])
    expect(page.locator(".entry:visible")).to_have_count(len(FARM))

    page.get_by_text("Other finds").click()
    expect(page.locator(".folded .entry").first).to_be_visible()

    button(page, "Put these words on the list").click()
    expect(headlines(page)).to_have_text(["9 of 9 words found"])
