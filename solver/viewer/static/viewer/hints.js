import { placeOf } from "./page.js";

// A missing word's nearest miss is as good as its answer.
const startOf = (word) => (word.matches[0]?.cells ?? word.near)[0];

/** Answers that stay hidden until asked for: a click gives a word's start, another the whole word. */
export class HiddenAnswers {
  prompt = "Click a word once for its first letter, twice for all of it.";
  #hinted = new Set();
  #revealed = new Set();
  #onChange;

  constructor(onChange, hintedWords = []) {
    this.#onChange = onChange;
    this.#hinted = new Set(hintedWords);
  }

  isDrawn = (match) => this.#revealed.has(match.word);

  conceal = (word) => {
    const start = startOf(word);
    if (!start || this.#revealed.has(word)) return null;
    const isHinted = this.#hinted.has(word);
    // With no list, the word itself is the answer.
    const text = word.puzzle.listed ? word.text : (isHinted ? start.text : "").padEnd(word.text.length, "•");
    return { text, detail: isHinted ? placeOf(start) : "Hidden" };
  };

  hintedCells = () => [...this.#hinted].filter(this.conceal).map(startOf);

  pick = (word) => {
    if (!this.conceal(word)) return;
    if (this.#hinted.has(word)) this.#revealed.add(word);
    else this.#hinted.add(word);
    this.#onChange();
  };

  reveal(word) {
    this.#revealed.add(word);
    this.#onChange();
  }
}
