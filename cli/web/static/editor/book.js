import { count, html, setChildren } from "../viewer/dom.js";

/** The bar that steps through the pages of a batch folder, those that need a look first. */
export class BookBar {
  #bar = document.querySelector("#book");
  #choice = document.querySelector("#page-choice");
  #previous = document.querySelector("#previous-page");
  #next = document.querySelector("#next-page");

  constructor(goTo) {
    this.#choice.addEventListener("change", () => goTo(this.#choice.selectedIndex));
    this.#previous.addEventListener("click", () => goTo(this.#choice.selectedIndex - 1));
    this.#next.addEventListener("click", () => goTo(this.#choice.selectedIndex + 1));
  }

  show(book) {
    this.#bar.hidden = !book;
    if (!book) return;
    setChildren(this.#choice, book.pages.map(({ label, reason }) => html("option", {}, reason ? `${label}: ${reason}` : `✓ ${label}`)));
    this.#choice.selectedIndex = book.index;
    this.#previous.disabled = book.index === 0;
    this.#next.disabled = book.index === book.pages.length - 1;
    const left = book.pages.filter((page) => page.reason).length;
    document.querySelector("#book-progress").textContent = left
      ? `${count(left, "page")} of ${book.pages.length} to look at`
      : "No page needs a look. Run batch again to rebuild the book.";
  }
}
