"""Typing either-or, prefix and suffix tiles in the editor."""

from playwright.sync_api import expect

from tests.cli.web.screen import button, cell, entry


def test_special_tiles_are_typed_and_corrected(editor, visit):
    page = visit(editor())
    page.get_by_role("button", name="Type a grid").click()
    page.keyboard.type("sta/er\nenil\ndop-ing \nr+e+-ats")
    typed = " ".join(square.input_value() for square in page.locator(".squares input").all())
    assert typed == "s t a/e r e n i l d o p -ing re- a t s"
    button(page, "Solve").click()
    for word in ("STAR", "STEIN", "DOPING", "READ"):
        expect(entry(page, word)).to_have_count(1)

    cell(page, (0, 3)).click()
    page.keyboard.type("r/b\n")
    expect(entry(page, "STAB")).to_have_count(1)
    page.keyboard.type("-ble\n")
    expect(entry(page, "STABLE")).to_have_count(1)
