import { placeOf } from "./page.js";
import { usesTouch } from "./touch.js";

// A missing word's nearest miss is as good as its answer.
const startOf = (word) => (word.matches[0]?.cells ?? word.near)[0];

/** Answers that stay hidden until asked for: a click gives a word's start, another the whole word. */
export class HiddenAnswers {
  #hinted;
  #revealed; // in order
  #onChange;

  /** `hinted` and `revealed` are the keys of words, as `saved` gives them. */
  constructor(onChange, { hinted = [], revealed = [] }) {
    this.#onChange = onChange;
    this.#hinted = new Set(hinted);
    this.#revealed = new Set(revealed);
  }

  get saved() {
    return { hinted: [...this.#hinted], revealed: [...this.#revealed] };
  }

  get prompt() {
    return `${usesTouch() ? "Tap" : "Click"} a word for its first letter, and again for all of it.`;
  }

  /** Paths on a board tangle, so only the latest stays. A list's words each have their own place. */
  isDrawn = ({ word }) => {
    const tangles = word.puzzle.mode === "path" && !word.puzzle.listed;
    return tangles ? word.key === [...this.#revealed].pop() : this.#revealed.has(word.key);
  };

  /** A letter that was repaired or set for a word's sake would say where that word is. */
  showsChange = (cell) => cell.matches.some(({ word }) => this.#revealed.has(word.key));

  conceal = (word) => {
    const start = startOf(word);
    if (!start || this.#revealed.has(word.key)) return null;
    const isHinted = this.#hinted.has(word.key);
    // With no list, the word itself is the answer.
    const text = word.puzzle.listed ? word.text : (isHinted ? start.text : "").padEnd(word.text.length, "•");
    return { text, detail: isHinted ? placeOf(start) : "Hidden" };
  };

  hintedCells = (page) => this.#stillHinted(page).map(startOf);

  /** A word that has been hinted at comes first, and a missing one last. */
  next(page) {
    const hidden = page.words.filter(this.conceal);
    return this.#stillHinted(page)[0] ?? hidden.find((word) => word.matches.length) ?? hidden[0];
  }

  pick = (word) => {
    if (!this.conceal(word)) return;
    (this.#hinted.has(word.key) ? this.#revealed : this.#hinted).add(word.key);
    this.#onChange();
  };

  reveal(word) {
    this.#revealed.add(word.key);
    this.#onChange();
  }

  #stillHinted(page) {
    return [...this.#hinted].map((key) => page.byKey.get(key)).filter((word) => word && this.conceal(word));
  }
}
