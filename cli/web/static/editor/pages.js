import { count, html, setChildren } from "../viewer/dom.js";

/** The bar that steps through a batch folder, first the pages that need a look, or through a PDF. */
export class PageBar {
  #bar = document.querySelector("#book");
  #choice = document.querySelector("#page-choice");
  #previous = document.querySelector("#previous-page");
  #next = document.querySelector("#next-page");
  #state;

  constructor(session) {
    const goTo = async (index) => {
      const isTurned = await (this.#state.book ? session.send("book", { index }) : session.send("page", { page: index + 1 }));
      if (!isTurned) this.show(this.#state);
    };
    this.#choice.addEventListener("change", () => goTo(this.#choice.selectedIndex));
    this.#previous.addEventListener("click", () => goTo(this.#choice.selectedIndex - 1));
    this.#next.addEventListener("click", () => goTo(this.#choice.selectedIndex + 1));
  }

  show(state) {
    this.#state = state;
    const { book, pages } = state;
    this.#bar.hidden = !book && !pages;
    if (this.#bar.hidden) return;
    const labels = book
      ? book.pages.map(({ label, reason, isEmpty }) => (reason || isEmpty ? `${label}: ${reason || "no puzzle"}` : `✓ ${label}`))
      : Array.from({ length: pages.count }, (_, index) => `Page ${index + 1} of ${pages.count}`);
    const index = book ? book.index : pages.number - 1;
    setChildren(this.#choice, labels.map((label) => html("option", {}, label)));
    this.#choice.selectedIndex = index;
    this.#previous.disabled = index === 0;
    this.#next.disabled = index === labels.length - 1;
    document.querySelector("#book-progress").textContent = book ? progress(book.pages) : "";
  }
}

function progress(pages) {
  const left = pages.filter((page) => page.reason).length;
  return left ? `${count(left, "page")} of ${pages.length} to look at` : "No page needs a look. Run batch again to rebuild the book.";
}
