import { count, html, setChildren } from "./dom.js";
import { listFindings } from "./findings.js";

const FILTER_FROM = 60; // words in a puzzle
const STATUS = { solved: "Solved", check: "To check" };
const GROUP_STEP = 600; // words of a group that show before "Show more"

/** Each puzzle's summary and words. `extras` lets the editor add its own controls. */
export class WordList {
  #entries = new Map(); // word -> element
  #lit = [];
  #filters = new Map(); // puzzle index -> text
  #unfolded = new Set(); // indexes of the puzzles whose other finds are shown
  #page;
  #conceal;
  #extras;
  #onClick;

  constructor({ onHover, onClick, extras = {} }) {
    this.#extras = extras;
    this.#onClick = onClick;
    this.element = html("div", { class: "lists" });
    const wordOf = (element) => this.#page.byKey.get(element.closest("[data-word]")?.dataset.word) ?? null;
    const on = (type, listener) => this.element.addEventListener(type, listener);
    on("pointerover", (event) => event.pointerType !== "touch" && onHover(wordOf(event.target)));
    on("pointerleave", () => onHover(null));
    on("focusin", (event) => event.target.matches(".word:focus-visible") && onHover(wordOf(event.target)));
    on("focusout", () => onHover(null));
    on("click", (event) => event.target.closest(".word") && onClick(wordOf(event.target), event));
    on("keydown", (event) => this.#moveFocus(event));
  }

  /** `conceal(word)` may return the {text, detail} to show in place of an answer. */
  show(page, conceal = () => null) {
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset.focus;
    const { scrollTop } = this.element;
    this.#page = page;
    this.#conceal = conceal;
    this.#entries.clear();
    setChildren(this.element, page.puzzles.map((puzzle) => this.#section(puzzle)));
    this.element.scrollTop = scrollTop;
    if (focused) this.focus(focused);
  }

  /** Focuses the control whose data-focus is `key`; says whether there is one. */
  focus(key) {
    const control = this.element.querySelector(`[data-focus="${CSS.escape(key)}"]`);
    control?.focus({ preventScroll: true });
    return Boolean(control);
  }

  light(words, pinned) {
    for (const entry of this.#lit) {
      entry.classList.remove("is-lit", "is-pinned");
      entry.firstChild.setAttribute("aria-pressed", false);
    }
    this.#lit = [];
    for (const word of new Set([...words, pinned])) {
      const entry = this.#entries.get(word);
      if (!entry) continue;
      entry.classList.add(word === pinned ? "is-pinned" : "is-lit", "is-lit");
      entry.firstChild.setAttribute("aria-pressed", word === pinned);
      this.#lit.push(entry);
    }
  }

  scrollTo(word) {
    this.#entries.get(word)?.scrollIntoView({ block: "nearest" });
  }

  #section(puzzle) {
    const groups = html("div");
    const isConcealed = puzzle.words.some(this.#conceal);
    // If found and missing words looked different, correcting a cell would show which word runs through it.
    const hidesFinds = isConcealed && puzzle.listed;
    const wordGroups = hidesFinds ? [this.#wholeList(puzzle)] : puzzle.groups;
    const fillGroups = () => {
      const wanted = this.#filters.get(puzzle.index) ?? "";
      const shown = wordGroups.map((group) => this.#group(puzzle, group, wanted.trim().toUpperCase()));
      setChildren(groups, shown, wanted && !shown.some(Boolean) && html("p", { class: "note" }, "No word here has those letters."));
      // One tab stop a puzzle; the arrow keys reach the rest.
      groups.querySelector(".word")?.setAttribute("tabindex", 0);
    };
    const about = [puzzle.dictionary, !isConcealed && puzzle.ringed].filter(Boolean).join(" ");
    const hasFilter = puzzle.words.length >= FILTER_FROM && !isConcealed;
    if (!hasFilter) this.#filters.delete(puzzle.index);
    fillGroups();
    const oninput = (event) => {
      this.#filters.set(puzzle.index, event.target.value);
      fillGroups();
    };
    return html(
      "section",
      { class: "puzzle" },
      html("header", {}, html("h2", {}, hidesFinds ? `${count(puzzle.words.length, "word")} to find` : puzzle.headline), this.#extras.language?.(puzzle) ?? html("span", { class: "facts" }, puzzle.language)),
      html("p", { class: "facts" }, html("span", { class: `status ${puzzle.status}` }, STATUS[puzzle.status]), puzzle.facts),
      about && html("p", { class: "facts" }, about),
      puzzle.trusted && !hidesFinds && html("progress", { max: puzzle.words.length, value: puzzle.found, "aria-label": "Words found" }),
      puzzle.notes.map((note) => html("div", { class: "note" }, (isConcealed && note.spoilerFree) || note.text, this.#extras.note?.(puzzle, note, isConcealed))),
      listFindings(puzzle, this.#conceal, this.#onClick),
      this.#extras.top?.(puzzle),
      hasFilter && html("input", { class: "filter", type: "search", placeholder: "Filter words", "aria-label": "Filter words", value: this.#filters.get(puzzle.index), oninput }),
      groups,
      puzzle.spanning && !isConcealed && html("p", { class: "facts" }, `★ ${puzzle.spanning} spans the board.`),
      puzzle.unlisted.length > 0 && !isConcealed && [html("h3", {}, "Not on the list, but probably hidden on purpose"), html("p", {}, puzzle.unlisted.join(", "))],
      puzzle.message && !isConcealed && [html("h3", {}, "Hidden message"), html("p", { class: "message" }, puzzle.message)],
      puzzle.leftover && !isConcealed && [html("h3", {}, "Leftover letters"), html("p", { class: "leftover" }, puzzle.leftover)],
      puzzle.repairs.length > 0 && !isConcealed && html(
        "details",
        { class: "repairs" },
        html("summary", {}, "Repaired readings"),
        html("ul", {}, puzzle.repairs.map((repair) => html("li", {}, repair))),
      ),
      this.#extras.bottom?.(puzzle, this.#page),
    );
  }

  #wholeList(puzzle) {
    return { words: puzzle.list.map((text) => this.#page.byKey.get(`${puzzle.index}=${text}`)) };
  }

  #group(puzzle, group, wanted) {
    const words = group.words.filter((word) => word.text.toUpperCase().includes(wanted));
    if (!words.length) return null;
    const list = html("ul", { class: puzzle.listed ? "rows" : "chips" });
    const more = html("button", { class: "more" }, "Show more");
    const extend = () => {
      const shown = list.childElementCount;
      list.append(...words.slice(shown, shown + GROUP_STEP).map((word) => this.#entry(word)));
      more.hidden = list.childElementCount === words.length;
    };
    more.addEventListener("click", extend);
    extend();
    const heading = group.title && html("h3", {}, group.title, html("span", {}, group.note));
    if (!group.folded) return html("div", {}, heading, list, more);
    const ontoggle = ({ target }) => (target.open ? this.#unfolded.add(puzzle.index) : this.#unfolded.delete(puzzle.index));
    const details = html("details", { class: "folded", ontoggle }, html("summary", {}, heading), list, more);
    details.open = Boolean(wanted) || this.#unfolded.has(puzzle.index);
    return details;
  }

  #entry(word) {
    const concealed = this.#conceal(word);
    const { text, detail } = concealed ?? word;
    const color = !concealed && word.matches.find((match) => match.stroke)?.stroke.color;
    const dot = (word.puzzle.listed || color) && html("span", { class: "dot" });
    if (color) dot.style.background = color;
    const button = html(
      "button",
      { class: "word", tabindex: -1, "aria-pressed": "false", "data-focus": word.key },
      dot,
      html("span", { class: "text" }, text),
      word.uncertain && html("span", { class: "badge doubt" }, "Doubtful"),
      word.puzzle.listed && html("span", { class: concealed ? "detail hint" : "detail" }, detail),
    );
    const entry = html("li", { class: word.matches.length || concealed ? "entry" : "entry missing", "data-word": word.key }, button, !concealed && this.#extras.word?.(word));
    this.#entries.set(word, entry);
    return entry;
  }

  #moveFocus(event) {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 20, PageUp: -20, End: Infinity, Home: -Infinity }[event.key];
    if (!step || !event.target.matches(".word")) return;
    event.preventDefault();
    const buttons = [...event.target.closest(".puzzle").querySelectorAll(".word:not(details:not([open]) *)")];
    const next = buttons[Math.max(0, Math.min(buttons.length - 1, buttons.indexOf(event.target) + step))];
    for (const button of buttons) if (button.tabIndex === 0) button.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}
