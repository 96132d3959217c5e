import { count, html, setChildren, svg } from "../viewer/dom.js";
import { placeOf } from "../viewer/page.js";
import { usesTouch } from "../viewer/touch.js";
import { heading, moveOn, stepToDoubt } from "./doubts.js";

const CROP_SIDE = 1.4; // cells
const LINE_EDITS = [
  ["Delete this row", "delete", "row", 0],
  ["Insert a row above", "insert", "row", 0],
  ["Insert a row below", "insert", "row", 1],
  ["Delete this column", "delete", "column", 0],
  ["Insert a column to the left", "insert", "column", 0],
  ["Insert a column to the right", "insert", "column", 1],
];

/** The selected cell: its enlarged crop, a box to type its letter in, and row and column edits. */
export class Inspector {
  #viewer;
  #edit;
  #cell = null;
  #wasSet = false;
  #text = ""; // of the cell, counting a change that the server has yet to answer
  #isLong = false; // the box takes a tile of several letters, and waits for Save
  #header = html("header");
  #crop = svg("svg", { class: "crop", role: "img", "aria-label": "The cell, enlarged", viewBox: [-CROP_SIDE / 2, -CROP_SIDE / 2, CROP_SIDE, CROP_SIDE].join(" ") }, svg("image", { preserveAspectRatio: "none" }));
  #box = html("input", { class: "letter", "aria-label": "Letter", autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" });
  #choices = html("div", { class: "choices" });
  #offer = html("div", { class: "offer" });
  #lineForm = html("form", { class: "word-form", hidden: true });
  #tools;

  /** `edit(puzzle, change)` sends one change, and resolves to whether it was accepted. */
  constructor(viewer, edit) {
    this.#viewer = viewer;
    this.#edit = edit;
    const lineMenu = html("select", { "aria-label": "Row or column" }, html("option", { value: "" }, "Row or column…"), LINE_EDITS.map(([label], index) => html("option", { value: index }, label)));
    lineMenu.addEventListener("change", () => this.#askLineEdit(lineMenu.value));
    this.#tools = html(
      "div",
      { class: "cell-tools" },
      html("button", { title: "A tile such as QU, A/E, RE- or -ING (+)", onclick: () => this.#startLong() }, "Longer tile"),
      html("button", { title: "There is no cell here (Delete)", "data-once": true, onclick: () => this.#set(null) }, "No cell"),
      lineMenu,
    );
    const key = (name) => html("kbd", {}, name);
    this.element = html(
      "section",
      { class: "inspector", "aria-label": "Selected cell", hidden: true },
      this.#header,
      html("div", { class: "reading" }, this.#crop, this.#box, this.#choices),
      this.#offer,
      this.#tools,
      this.#lineForm,
      html("p", { class: "help" }, key("Enter"), " keeps · ", key("Tab"), " next doubt · ", key("F2"), " tools"),
    );
    this.#box.addEventListener("keydown", (event) => this.#key(event));
    this.#box.addEventListener("input", (event) => event.isComposing || this.#typed());
    this.#box.addEventListener("compositionend", () => this.#typed());
    this.#box.addEventListener("click", () => this.#isLong || this.#box.select());
  }

  show(cell, lookAlikes) {
    const isSameCell = cell?.key === this.#cell?.key;
    const hadFocus = this.element.contains(document.activeElement);
    this.#cell = cell;
    this.element.hidden = !cell;
    if (!cell) return hadFocus && this.#viewer.board.stage.element.focus();
    if (!isSameCell) this.#closeLineEdit();
    if (!isSameCell || !this.#isLong) this.#resetBox();
    setChildren(this.#header, heading(this.#viewer, cell, placeOf(cell), this.#viewer.answers.areHidden && cell.repaired ? null : cell.status));
    this.#showCrop();
    this.#showOffer(lookAlikes);
    if (hadFocus && !this.element.contains(document.activeElement) && !usesTouch()) this.focus();
  }

  focus() {
    this.#box.focus();
    this.#box.select();
  }

  #showChoices() {
    const { alternatives, suggested, uncertain, unseen, text } = this.#cell;
    // A letter that would complete a word says that the word runs through this cell.
    const offered = new Set([...(this.#viewer.answers.areHidden ? [] : suggested), ...alternatives]);
    const choice = (attributes, label) => html("button", { "data-once": true, ...attributes }, label);
    const forTile = [choice({ class: "primary", onclick: () => this.#saveLong() }, "Save"), choice({ onclick: () => this.#resetBox() }, "Cancel")];
    const forLetter = [
      ...[...offered].map((other) => choice({ "aria-label": `Change to ${other}`, onclick: () => this.#set(other) }, other)),
      uncertain && !unseen && choice({ class: "primary", onclick: (event) => this.#keep(event) }, `Keep ${text}`),
    ];
    setChildren(this.#choices, this.#isLong ? forTile : forLetter);
  }

  #showCrop() {
    const { picture, size } = this.#viewer.page;
    this.#crop.toggleAttribute("hidden", !picture);
    if (!picture) return;
    // The cell's frame, inverted, sets it upright in the middle of the box.
    const image = this.#crop.firstChild;
    if (image.getAttribute("href") !== picture) image.setAttribute("href", picture);
    image.setAttribute("width", size[0]);
    image.setAttribute("height", size[1]);
    image.setAttribute("transform", new DOMMatrix(this.#cell.frame).inverse());
  }

  #showOffer(offer) {
    const { puzzle, row, column, text } = this.#cell;
    // The offer leaves out the cells of found words, and so would point at them.
    const applies = !this.#viewer.answers.areHidden && offer?.puzzle === puzzle.index && offer.row === row && offer.column === column;
    this.#offer.hidden = !applies;
    if (!applies) return;
    this.#viewer.board.select(this.#cell, offer.cells.map(([r, c]) => puzzle.grid[r][c]));
    const others = offer.cells.length;
    setChildren(
      this.#offer,
      `${count(others, "other cell")} ${others === 1 ? "looks" : "look"} the same.`,
      html("button", { class: "primary", "data-once": true, onclick: () => this.#edit(puzzle, { do: "set", cells: offer.cells, text }) }, `Make ${others === 1 ? "it" : "them"} ${text}`),
    );
  }

  #resetBox() {
    this.#isLong = this.#wasSet = false;
    this.#box.value = this.#text = this.#cell.text ?? "";
    this.#box.classList.toggle("long", this.#box.value.length > 1);
    if (document.activeElement === this.#box) this.#box.select();
    this.#showChoices();
  }

  #startLong() {
    this.#isLong = true;
    this.#box.classList.add("long");
    this.#box.focus();
    this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
    this.#showChoices();
  }

  #saveLong() {
    const text = this.#box.value.trim();
    if (text && text !== this.#cell.text) this.#set(text);
    else this.#resetBox();
  }

  #typed() {
    const text = this.#box.value.trim();
    if (this.#isLong) return;
    if (text === "/") this.#box.value = `${this.#text}/`;
    if (text === "/" || text === "-") this.#startLong();
    else if (text) this.#set(text);
    else this.#resetBox();
  }

  async #set(text) {
    const { puzzle, row, column } = this.#cell;
    this.#isLong = false;
    this.#wasSet = true;
    this.#text = text ?? "";
    this.#box.select(); // the next key may come before the answer
    const accepted = await this.#edit(puzzle, { do: "set", cells: [[row, column]], text });
    if (!accepted && this.#cell) this.#resetBox();
  }

  #keep(event) {
    const { puzzle, row, column, uncertain, unseen } = this.#cell;
    // A letter just typed may not be back from the server yet, and must not be overruled.
    const answer = uncertain && !unseen && !this.#wasSet && this.#edit(puzzle, { do: "confirm", cells: [[row, column]] });
    moveOn(this.#viewer, this.#cell, answer, event);
  }

  #key(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = this.#isLong
      ? { Enter: () => this.#saveLong(), Escape: () => this.#resetBox() }
      : {
          Enter: () => this.#keep(event),
          Delete: () => this.#set(null),
          "+": () => this.#startLong(),
          F2: () => this.element.querySelector(":is(.offer:not([hidden]), .cell-tools) button").focus(),
        };
    if (actions[event.key]) {
      event.preventDefault();
      event.stopPropagation();
      actions[event.key]();
    } else if (event.key === "Tab") {
      // Past either end, Tab leaves the grid as it does any other control.
      if (!this.#isLong && stepToDoubt(this.#viewer, this.#cell, event.shiftKey ? -1 : 1, event)) event.preventDefault();
    } else if (!this.#isLong) this.#viewer.moveByKey(event);
  }

  // A menu changes on each arrow key, so the edit waits for a button.
  #askLineEdit(choice) {
    if (!choice) return this.#closeLineEdit();
    const [, action, axis, offset] = LINE_EDITS[choice];
    const { puzzle } = this.#cell;
    const index = this.#cell[axis] + offset;
    const length = axis === "row" ? puzzle.columns : puzzle.rows;
    const letters = html("input", { required: true, "aria-label": `Letters of the new ${axis}`, placeholder: `Its ${count(length, "letter")}`, autocomplete: "off", spellcheck: "false" });
    setChildren(this.#lineForm, action === "insert" && letters, html("button", { class: "primary", "data-once": true }, `${action === "insert" ? "Insert" : "Delete"} ${axis} ${index + 1}`));
    this.#lineForm.hidden = false;
    this.#lineForm.scrollIntoView({ block: "nearest" });
    this.#lineForm.onsubmit = async (event) => {
      event.preventDefault();
      event.submitter.disabled = true; // the same index would be another row by then
      const isDone = await this.#edit(puzzle, { do: action, axis, index, letters: letters.value });
      event.submitter.disabled = false;
      if (!isDone) return;
      this.#closeLineEdit();
      if (this.#cell && !usesTouch()) this.focus();
    };
  }

  #closeLineEdit() {
    this.#lineForm.hidden = true;
    this.#tools.lastChild.value = "";
  }
}
