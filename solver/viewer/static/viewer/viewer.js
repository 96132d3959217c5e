import { Board } from "./board.js";
import { count, html } from "./dom.js";
import { isCell, link, placeOf } from "./page.js";
import { WordList } from "./wordlist.js";

const MOST_PATHS_LIT = 3; // a Boggle cell lies on hundreds of paths
const MOST_WORDS_NAMED = 4;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Every answer shows. The shareable page swaps in a stricter one. */
export const OPEN_ANSWERS = {
  isDrawn: (match) => Boolean(match.stroke),
  conceal: () => null,
  hintedCells: () => [],
  pick: () => {},
  prompt: matchMedia("(hover: none)").matches ? "Tap a word or a cell." : "Point at a word or a cell. Click to pin it.",
};

/** The board beside its word list. What is hovered, or else pinned, lights up in both. */
export class Viewer {
  answers = OPEN_ANSWERS;
  page = null;
  pinned = null;
  #hovered = null;
  #onPin;

  /** `onPin(item, event)` hears each change of the pinned word or cell. */
  constructor({ onPin = () => {}, extras } = {}) {
    this.#onPin = onPin;
    const onHover = (item) => this.#hover(item);
    this.board = new Board({ onHover, onClick: (cell, event) => this.pin(cell === this.pinned && event.detail < 2 ? null : cell, event) });
    this.list = new WordList({
      onHover,
      extras,
      onClick: (word) => {
        const wasConcealed = this.answers.conceal(word);
        this.answers.pick(word);
        this.pin(word === this.pinned && !wasConcealed ? null : word);
      },
    });
    this.side = html("aside", { class: "side" }, this.list.element);
    this.element = html("main", { class: "viewer" }, this.board.element, this.side);
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.pin(null));
    this.board.stage.element.addEventListener("keydown", (event) => this.moveByKey(event));
  }

  /** Shows a page; the pin stays if its word or cell is still there. */
  show(page) {
    this.page = link(page);
    this.#hovered = this.page.byKey.get(this.#hovered?.key) ?? null;
    this.pinned = this.page.byKey.get(this.pinned?.key) ?? null;
    this.board.show(this.page);
    this.redraw();
    this.pin(this.pinned);
  }

  redraw() {
    const { page, answers } = this;
    this.board.draw(page.words.flatMap((word) => word.matches.filter(answers.isDrawn)), answers.hintedCells());
    this.list.show(page, answers.conceal);
    this.#light();
  }

  pin(item, event) {
    this.pinned = item;
    if (item && item.key !== this.#hovered?.key) this.#hovered = null;
    this.board.select(item && isCell(item) ? item : null);
    const words = this.#light();
    this.#onPin(item, event);
    if (event) this.#scrollToWordOf(item, words); // last, as the listener may have shrunk the list
  }

  /** Moves the pin from cell to cell with the arrow keys. */
  moveByKey(event) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const from = this.pinned;
    if (!from || !isCell(from)) return this.pin(this.page.cells[0], event);
    const { puzzle } = from;
    const inside = puzzle.grid[from.row + step[0]]?.[from.column + step[1]];
    const nextPuzzle = this.page.puzzles[puzzle.index + step[0] + step[1]];
    this.pin(inside ?? nextPuzzle?.cells.at(step[0] + step[1] > 0 ? 0 : -1) ?? from, event);
  }

  #hover(item) {
    if (item === this.#hovered) return;
    this.#hovered = item;
    this.#scrollToWordOf(item, this.#light());
  }

  #scrollToWordOf(item, [word]) {
    if (word && item && isCell(item) && word.puzzle.listed) this.list.scrollTo(word);
  }

  #light() {
    const item = this.#hovered ?? this.pinned;
    const matches = (item?.matches ?? []).filter((match) => !this.answers.conceal(match.word));
    const words = [...new Set(matches.map((match) => match.word))];
    if (!item) this.board.light([], [], this.answers.prompt);
    else if (isCell(item)) {
      const shown = item.puzzle.mode === "path" ? matches.slice(0, MOST_PATHS_LIT) : matches;
      this.board.light(shown, [item], describeCell(item, words));
    } else {
      const { text, detail, near = [] } = this.answers.conceal(item) ?? item;
      this.board.light(matches, near, `${text} · ${detail}`);
    }
    this.list.light(item && !isCell(item) ? [item] : words, this.pinned);
    return words;
  }
}

function describeCell(cell, words) {
  const named = words.slice(0, MOST_WORDS_NAMED).map((word) => word.text).join(", ");
  const others = words.length - MOST_WORDS_NAMED;
  const through = others > 0 ? `${named} and ${count(others, "more word")}` : named;
  return [`${placeOf(cell)}: ${cell.text ?? "no cell"}`, through].filter(Boolean).join(" · ");
}
