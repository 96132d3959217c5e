import { html, setChildren } from "../viewer/dom.js";
import { recall, remember } from "./tab_storage.js";
import { TypingPicture } from "./typing_picture.js";

const USUAL_SIDE = 4; // with no picture, a grid starts as a Boggle board
const LARGEST_BOARD = 6; // rows and columns of a grid that is taken for Boggle
const WHOLE_TILE = /^(qu|\p{L}+\/\p{L}+|\p{L}+-|-\p{L}+ ?)$/iu; // as when it is pasted into one square
const OPEN_SUFFIX = /^-\p{L}*$/u; // it takes letters until a space, Enter or an arrow key

const draftNameFor = (source) => `typing ${source?.picture ?? ""}`;

/** The dialog in which a grid is typed into squares. */
export class TypingDialog {
  #dialog = document.querySelector("#typing");
  #form = this.#dialog.querySelector("form");
  #squares = this.#dialog.querySelector(".squares");
  #problem = this.#dialog.querySelector(".problem");
  #picture = new TypingPicture();
  #draftName = null; // each picture has its own draft, which outlasts a reload
  #rows = [];
  #remembered = []; // rows of letters, with those that a smaller size has cut off
  #cleared = null; // what Clear took, until something new is typed
  #lastTyped = null;
  #mayJoin = false; // the last letter was a Q, and the focus has not been moved since
  #overtyped = ""; // what the focused square held, should its letter go to the tile before
  #growing = null; // the square whose tile gets the next letter too

  /** `solve(fields, onRefusal)` resolves to whether it worked; `parse(text)` throws a refusal. */
  constructor({ solve, parse }) {
    const { rows, columns, words, mode, clear } = this.#form.elements;
    const resize = () => rows.validity.valid && columns.validity.valid && this.#resize();
    rows.addEventListener("input", resize);
    columns.addEventListener("input", resize);
    clear.addEventListener("click", () => this.#clear());
    words.addEventListener("input", () => this.#offerBack(null));
    this.#squares.addEventListener("focusin", (event) => this.#focused(event.target));
    this.#squares.addEventListener("click", (event) => {
      this.#mayJoin = false;
      event.target.select?.();
    });
    this.#squares.addEventListener("keydown", (event) => this.#key(event));
    this.#squares.addEventListener("input", (event) => event.isComposing || this.#typed(event.target));
    this.#squares.addEventListener("compositionend", (event) => this.#typed(event.target));
    this.#squares.addEventListener("paste", async (event) => {
      const text = event.clipboardData.getData("text");
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      this.#complain("");
      const parsed = await parse(text).catch((error) => this.#complain(error.message));
      if (!parsed) return;
      [rows.value, columns.value] = [parsed.grid.length, parsed.grid[0].length];
      if (parsed.words.length) words.value = parsed.words.join(", ");
      this.#offerBack(null);
      this.#build(parsed.grid);
      this.#saveDraft();
      words.focus();
    });
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      this.#complain("");
      event.submitter.disabled = true;
      if (await solve({ grid: this.#letters(), words: words.value, mode: mode.value }, this.#complain)) this.#dialog.close();
      event.submitter.disabled = false;
    });
    // These bubble up after the handlers above have changed the squares.
    for (const type of ["input", "compositionend", "keyup", "click", "close"]) this.#dialog.addEventListener(type, () => this.#saveDraft());
    this.#dialog.prepend(this.#picture.element);
  }

  /** `source` describes the picture that is to be copied, or is null. */
  open(source) {
    const { rows, columns, words, mode } = this.#form.elements;
    const side = source ? "" : USUAL_SIDE;
    this.#draftName = draftNameFor(source);
    const draft = recall(this.#draftName) ?? { size: [side, side], letters: [], words: "", mode: "auto" };
    [rows.value, columns.value, words.value, mode.value] = [...draft.size, draft.words, draft.mode];
    this.#build(draft.letters);
    this.#complain("");
    this.#dialog.classList.toggle("with-picture", Boolean(source));
    this.#dialog.showModal();
    this.#picture.show(source);
    this.#focusFirstField();
    this.#saveDraft();
  }

  /** Opens the dialog again if a reload closed it. */
  resume(source) {
    if (recall(draftNameFor(source))?.isOpen) this.open(source);
  }

  #saveDraft() {
    const { words, mode } = this.#form.elements;
    const size = this.#rows.length ? [this.#rows.length, this.#rows[0].length] : ["", ""];
    remember(this.#draftName, { size, letters: this.#everyLetter(), words: words.value, mode: mode.value, isOpen: this.#dialog.open });
  }

  #focusFirstField() {
    (this.#rows[0]?.[0] ?? this.#form.elements.rows).focus();
  }

  #complain = (message) => {
    this.#problem.textContent = message;
  };

  #letters() {
    return this.#rows.map((row) => row.map((square) => square.value.trim()));
  }

  #everyLetter() {
    const shown = this.#letters();
    const length = Math.max(shown.length, this.#remembered.length);
    return Array.from({ length }, (_, row) => Object.assign([], this.#remembered[row], shown[row]));
  }

  #resize() {
    this.#build(this.#everyLetter());
  }

  /** Empties the dialog, or brings back what it just held. */
  #clear() {
    const { words } = this.#form.elements;
    const next = this.#cleared ?? { letters: [], words: "" };
    this.#offerBack(this.#cleared ? null : { letters: this.#everyLetter(), words: words.value });
    words.value = next.words;
    this.#build(next.letters);
    this.#focusFirstField();
  }

  #offerBack(cleared) {
    this.#cleared = cleared;
    this.#form.elements.clear.textContent = cleared ? "Undo clear" : "Clear";
  }

  #build(letters) {
    const { rows, columns } = this.#form.elements;
    this.#remembered = letters;
    this.#lastTyped = this.#growing = null;
    const square = (row, column) => html("input", {
      value: letters[row]?.[column],
      tabindex: row + column ? -1 : 0,
      "aria-label": `Row ${row + 1}, column ${column + 1}`,
      autocomplete: "off",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
    });
    const [height, width] = rows.validity.valid && columns.validity.valid ? [rows.valueAsNumber, columns.valueAsNumber] : [0, 0];
    this.#rows = Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => square(row, column)));
    this.#squares.style.setProperty("--columns", width || null);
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
    if (text === "/" && this.#lastTyped) {
      square.value = this.#overtyped;
      this.#lastTyped.value += "/";
      return this.#grow(square);
    }
    if (OPEN_SUFFIX.test(text)) return;
    const isOneTile = square === this.#growing || WHOLE_TILE.test(text);
    this.#growing = null;
    this.#offerBack(null);
    for (const piece of isOneTile ? [text] : [...text]) {
      if (this.#mayJoin && this.#lastTyped && /^u$/i.test(piece) && this.#isBoggle()) {
        square.value = this.#overtyped;
        this.#lastTyped.value = "QU";
        square.select();
      } else {
        square.value = piece.trim();
        this.#lastTyped = square;
        square = this.#step(square, 1);
        this.#overtyped = square.value;
      }
      this.#mayJoin = /^q$/i.test(piece);
    }
  }

  #isBoggle() {
    const { mode, words } = this.#form.elements;
    const isSmall = Math.max(this.#rows.length, this.#rows[0].length) <= LARGEST_BOARD;
    return mode.value === "auto" ? isSmall && !words.value.trim() : mode.value === "path";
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
    this.#mayJoin = false;
    event.preventDefault();
  }

  /** Enter goes to the start of the next row, unless typing has just wrapped to it. */
  #endRow(square) {
    const row = this.#rows.findIndex((squares) => squares.includes(square));
    if (square === this.#rows[row][0] && this.#lastTyped === this.#rows[row - 1]?.at(-1)) this.#lastTyped = null;
    else (this.#rows[row + 1]?.[0] ?? this.#form.elements.words).focus();
  }
}
