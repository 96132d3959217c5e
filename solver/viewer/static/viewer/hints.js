import { placeOf } from "./page.js";
import { usesTouch } from "./touch.js";

// How much of a word has been given away.
const [NOTHING, FIRST_LETTER, DIRECTION, WHOLE_WORD] = [0, 1, 2, 3];

// A missing word is usually there with one misread letter, so its nearest miss serves as its answer.
const startOf = (word) => (word.matches[0]?.cells ?? word.near)[0];

/** Answers that stay hidden until asked for: a word's first letter, then its direction, then all of it. */
export class HiddenAnswers {
  areHidden = true;
  #levels; // by a word's key, the latest last
  #onChange;
  #showsOwnChanges;

  /** `saved` is an earlier value of the property of that name. */
  constructor(saved, { onChange, showsOwnChanges }) {
    this.#levels = new Map(saved);
    this.#onChange = onChange;
    this.#showsOwnChanges = showsOwnChanges;
  }

  get saved() {
    return [...this.#levels];
  }

  get prompt() {
    return `${usesTouch() ? "Tap" : "Click"} a word for a hint, and again for more.`;
  }

  /** Paths on a board tangle, so only the latest stays. A list's words each have their own place. */
  isDrawn = ({ word }) => {
    if (this.#levelOf(word) < WHOLE_WORD) return false;
    if (word.puzzle.mode !== "path" || word.puzzle.listed) return true;
    const [latest] = this.saved.filter(([, level]) => level === WHOLE_WORD).pop() ?? [word.key];
    return word.key === latest;
  };

  /** A letter that was changed for a word's sake would say where that word is. */
  showsChange = (cell) => (this.#showsOwnChanges && !cell.repaired) || cell.matches.some(({ word }) => !this.conceal(word));

  /** Returns the {text, detail} to show in place of a word's own, or null once it is revealed. */
  conceal = (word) => {
    if (this.#levelOf(word) === WHOLE_WORD) return null;
    const { cell, direction } = this.#hintFor(word) ?? {};
    // With no list, the word itself is the answer.
    const text = word.puzzle.listed ? word.text : (cell?.text ?? "").padEnd(word.text.length, "•");
    const going = direction ? `, ${word.puzzle.mode === "path" ? "first" : "going"} ${direction}` : "";
    return { text, detail: cell ? placeOf(cell) + going : "Hidden" };
  };

  /** Returns the {word, cell, direction} of each hint to mark on the board. */
  hints = (page) => page.words.map((word) => this.#hintFor(word)).filter(Boolean);

  /** The word to reveal next. One that has been hinted at comes first, and a missing one last. */
  next(page) {
    const hidden = page.words.filter(this.conceal);
    return this.hints(page)[0]?.word ?? hidden.find((word) => word.matches.length) ?? hidden[0];
  }

  giveNextHint(word) {
    const level = this.#levelOf(word) + 1;
    const hasSuchHint = level === FIRST_LETTER ? startOf(word) : level === DIRECTION && word.direction;
    this.#setLevel(word, hasSuchHint ? level : WHOLE_WORD);
  }

  reveal(word) {
    this.#setLevel(word, WHOLE_WORD);
  }

  /** A page that was written with --hint or --show starts with those words given away. */
  #levelOf(word) {
    return this.#levels.get(word.key) ?? (word.shown ? WHOLE_WORD : word.hinted ? FIRST_LETTER : NOTHING);
  }

  #setLevel(word, level) {
    this.#levels.delete(word.key);
    this.#levels.set(word.key, level);
    this.#onChange();
  }

  #hintFor(word) {
    const level = this.#levelOf(word);
    if (level === NOTHING || level === WHOLE_WORD || !startOf(word)) return null;
    return { word, cell: startOf(word), direction: level === DIRECTION ? word.direction : null };
  }
}
