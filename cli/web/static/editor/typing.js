import { html, setChildren } from "../viewer/dom.js";

/** The dialog in which a grid is typed into squares. */
export class TypingDialog {
  #dialog = document.querySelector("#typing");
  #form = this.#dialog.querySelector("form");
  #squares = this.#dialog.querySelector(".squares");
  #problem = this.#dialog.querySelector(".problem");
  #rows = [];
  #lastTyped = null;
  #growing = null; // the square whose tile gets the next letter too

  /** `solve(fields)` and `parse(text)` ask the server, and throw what it refuses. */
  constructor({ solve, parse }) {
    const { rows, columns, words, mode } = this.#form.elements;
    const resize = () => rows.validity.valid && columns.validity.valid && this.#build(this.#letters());
    rows.addEventListener("change", resize);
    columns.addEventListener("change", resize);
    this.#squares.addEventListener("focusin", (event) => this.#focused(event.target));
    this.#squares.addEventListener("click", (event) => event.target.select?.());
    this.#squares.addEventListener("keydown", (event) => this.#key(event));
    this.#squares.addEventListener("input", (event) => event.isComposing || this.#typed(event.target));
    this.#squares.addEventListener("compositionend", (event) => this.#typed(event.target));
    this.#squares.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      this.#attempt(async () => {
        const parsed = await parse(text);
        [rows.value, columns.value] = [parsed.grid.length, parsed.grid[0].length];
        if (parsed.words.length) words.value = parsed.words.join(", ");
        this.#build(parsed.grid);
        words.focus();
      });
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(async () => {
        await solve({ grid: this.#letters(), words: words.value, mode: mode.value });
        this.#dialog.close();
      });
    });
    this.#build([]);
  }

  open() {
    this.#problem.textContent = "";
    this.#dialog.showModal();
    this.#rows[0][0].focus();
  }

  async #attempt(action) {
    this.#problem.textContent = "";
    await action().catch((error) => (this.#problem.textContent = error.message));
  }

  #letters() {
    return this.#rows.map((row) => row.map((square) => square.value.trim()));
  }

  #build(letters) {
    const { rows, columns } = this.#form.elements;
    const square = (row, column) => html("input", {
      value: letters[row]?.[column],
      tabindex: row + column ? -1 : 0,
      "aria-label": `Row ${row + 1}, column ${column + 1}`,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    });
    this.#rows = Array.from({ length: rows.valueAsNumber }, (_, row) => Array.from({ length: columns.valueAsNumber }, (_, column) => square(row, column)));
    this.#squares.style.setProperty("--columns", columns.valueAsNumber);
    setChildren(this.#squares, this.#rows.flat());
  }

  // The grid is one tab stop.
  #focused(square) {
    this.#squares.querySelector('[tabindex="0"]').tabIndex = -1;
    square.tabIndex = 0;
    square.select();
  }

  #step(from, step) {
    const squares = this.#rows.flat();
    const next = squares[squares.indexOf(from) + step] ?? from;
    next.focus();
    next.select();
    return next;
  }

  #typed(square) {
    const text = square.value.normalize();
    if (!text) return;
    if (text === "+" && this.#lastTyped) return this.#grow(square);
    const pieces = square === this.#growing ? [text] : [...text];
    this.#growing = null;
    for (const piece of pieces) {
      square.value = piece.trim();
      this.#lastTyped = square;
      square = this.#step(square, 1);
    }
  }

  #grow(current) {
    const tile = this.#lastTyped;
    if (current.value === "+") current.value = "";
    this.#growing = tile;
    tile.focus();
    tile.setSelectionRange(tile.value.length, tile.value.length);
  }

  #key(event) {
    const columns = this.#rows[0].length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step) this.#step(event.target, step);
    else if (event.key === "+" && this.#lastTyped) this.#grow(event.target);
    else if (event.key === "Backspace" && !event.target.value) this.#step(event.target, -1).value = "";
    else if (event.key === "Enter") this.#endRow(event.target);
    else return;
    event.preventDefault();
  }

  /** Enter goes to the start of the next row, unless typing has just wrapped to it. */
  #endRow(square) {
    const row = this.#rows.findIndex((squares) => squares.includes(square));
    if (square === this.#rows[row][0] && this.#lastTyped === this.#rows[row - 1]?.at(-1)) this.#lastTyped = null;
    else (this.#rows[row + 1]?.[0] ?? this.#form.elements.words).focus();
  }
}
