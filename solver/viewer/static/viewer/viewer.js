import { Board } from "./board.js";
import { count, html } from "./dom.js";
import { isCell, link, placeOf } from "./page.js";
import { usesTouch } from "./touch.js";
import { WordList } from "./wordlist.js";

const MOST_PATHS_LIT = 3; // a Boggle cell lies on hundreds of paths
const ROOM_FOR_WORDS = 32; // characters of a caption, which must fit on a phone
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Every answer shows. The answer switch puts HiddenAnswers in its place. */
export const OPEN_ANSWERS = {
  areHidden: false,
  isDrawn: (match) => Boolean(match.stroke),
  conceal: () => null,
  hints: () => [],
  showsChange: () => true,
  get prompt() {
    return usesTouch() ? "Tap a word or a cell. Pinch to zoom." : "Point at a word or a cell. Click to pin it.";
  },
};

/** The board beside its word list. What is hovered, or else pinned, lights up in both. */
export class Viewer {
  answers = OPEN_ANSWERS;
  page = null;
  pinned = null;
  isPinnedForHint = false; // and not in order to correct it
  #hovered = null;
  #onPin;

  /** `onPin(item, event)` hears each change of the pinned word or cell. */
  constructor({ onPin = () => {}, extras } = {}) {
    this.#onPin = onPin;
    const onHover = (item) => this.#hover(item);
    const onClick = (item, event) => {
      if (item && !isCell(item) && this.answers.conceal(item)) this.#giveHint(item, event);
      else this.pin(item === this.pinned && event.detail < 2 ? null : item, event);
    };
    this.board = new Board({ onHover, onClick });
    this.list = new WordList({ onHover, onClick, extras });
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
    this.pin(this.pinned, undefined, { isForHint: this.isPinnedForHint });
  }

  redraw() {
    this.board.draw(this.answers);
    this.list.show(this.page, this.answers.conceal);
    this.#light();
  }

  pin(item, event, { isForHint = false } = {}) {
    this.pinned = item;
    this.isPinnedForHint = isForHint;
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
    const inside = puzzle.grid[from.row + step[0]]?.[from.column + (puzzle.leftwards ? -step[1] : step[1])];
    const nextPuzzle = this.page.puzzles[puzzle.index + step[0] + step[1]];
    this.pin(inside ?? nextPuzzle?.cells.at(step[0] + step[1] > 0 ? 0 : -1) ?? from, event);
  }

  /** The side that was tapped stays still, or the next tap would give away another word. */
  #giveHint(word, event) {
    const isFromList = this.list.element.contains(event.target);
    this.answers.giveNextHint(word);
    this.pin(word, undefined, { isForHint: true });
    if (isFromList) this.board.scrollToHint(word);
    else this.list.scrollTo(word);
  }

  #hover(item) {
    if (item === this.#hovered) return;
    this.#hovered = item;
    this.#scrollToWordOf(item, this.#light());
  }

  #scrollToWordOf(item, [word]) {
    const shown = item && (isCell(item) ? word : item);
    // Under the pointer, a list that moved would light another word.
    if (shown?.puzzle.listed && (usesTouch() || !this.list.element.matches(":hover"))) this.list.scrollTo(shown);
  }

  #light() {
    const item = this.#hovered ?? this.pinned;
    const matches = (item?.matches ?? []).filter((match) => !this.answers.conceal(match.word));
    const words = [...new Set(matches.map((match) => match.word))];
    if (!item) this.board.light([], [], [], this.answers.prompt);
    else if (isCell(item)) {
      const shown = item.puzzle.mode === "path" ? matches.slice(0, MOST_PATHS_LIT) : matches;
      this.board.light(shown, [item], words, describeCell(item, words));
    } else {
      const { text, detail, near = [] } = this.answers.conceal(item) ?? item;
      this.board.light(matches, near, [item], `${text} · ${detail}`);
    }
    this.list.light(item && !isCell(item) ? [item] : words, this.pinned);
    return words;
  }
}

function describeCell(cell, words) {
  const named = [];
  for (const { text } of words) {
    if (named.length && [...named, text].join(", ").length > ROOM_FOR_WORDS) break;
    named.push(text);
  }
  const others = words.length - named.length;
  const through = named.join(", ") + (others ? ` and ${count(others, "more word")}` : "");
  return [`${placeOf(cell)}: ${cell.text ?? "no cell"}`, through].filter(Boolean).join(" · ");
}
