import { html, setChildren, svg, svgFrom } from "./dom.js";
import { drawFindings } from "./findings.js";
import { iconButton } from "./icons.js";
import { drawCellMark, drawHint, drawLetters, drawStroke, outlineAround, outlineOf } from "./shapes.js";
import { Stage } from "./stage.js";

const ZOOM_STEP = 1.5;
const LARGEST_TYPED_CELL = 112; // screen pixels, as is the next
const SMALLEST_EASY_CELL = 22;

/** The picture, or the letters of a typed grid, under its overlays. */
export class Board {
  #page;
  #asRead = false;
  #showsChange = () => true;
  #picture = html("img", { alt: "", draggable: "false" });
  #layers = Object.fromEntries(
    ["printed", "strokes", "lit", "letters", "tags", "selection", "entries", "cells"].map((name) => [name, svg("svg", { class: name, "aria-hidden": "true" })]),
  );
  #caption = html("p", { class: "caption", role: "status" });
  #lettersButton = html(
    "button",
    { class: "quiet", "aria-pressed": "false", title: "Show the letters as they were read", onclick: () => this.#toggleLetters() },
    "Letters",
  );

  constructor({ onHover, onClick }) {
    this.stage = new Stage();
    this.stage.sheet.append(this.#picture, ...Object.values(this.#layers));
    const { element: viewport } = this.stage;
    viewport.tabIndex = 0;
    viewport.setAttribute("role", "application");
    viewport.setAttribute("aria-label", "Puzzle. Arrow keys move between cells.");
    const itemOf = ({ target: { dataset } }) => this.#page?.byKey.get(dataset.cell ?? dataset.entry) ?? null;
    viewport.addEventListener("pointerover", (event) => event.pointerType !== "touch" && onHover(itemOf(event)));
    viewport.addEventListener("pointerleave", () => onHover(null));
    this.stage.canvas.addEventListener("click", (event) => onClick(itemOf(event), event));
    this.bar = html(
      "div",
      { class: "board-bar" },
      this.#caption,
      this.#lettersButton,
      iconButton("minus", "Zoom out", () => this.stage.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => this.stage.zoomBy(ZOOM_STEP)),
      iconButton("fit", "Fit the grid, or the whole picture", () => (this.stage.isZoomed ? this.stage.fit() : this.#fitGrid())),
    );
    this.element = html("div", { class: "board" }, viewport, this.bar);
  }

  show(page) {
    const isNewPicture = page.picture !== (this.#picture.getAttribute("src") ?? null);
    this.#page = page;
    for (const layer of Object.values(this.#layers)) layer.setAttribute("viewBox", `0 0 ${page.size.join(" ")}`);
    this.stage.sheet.classList.toggle("has-paths", page.puzzles.some((puzzle) => puzzle.mode === "path"));
    this.#picture.hidden = this.#lettersButton.hidden = !page.picture;
    if (isNewPicture) {
      if (page.picture) this.#picture.src = page.picture;
      else this.#picture.removeAttribute("src");
    }
    const pitch = Math.hypot(...page.cells[0].frame.slice(0, 2));
    this.stage.mirrored = page.mirrored;
    this.stage.show(page.size, page.turn, page.picture ? Infinity : LARGEST_TYPED_CELL / pitch);
    setChildren(this.#layers.cells, page.cells.map((cell) => svg("path", { d: outlineOf(cell), "data-cell": cell.key })));
    setChildren(this.#layers.entries, page.words.map((word) => word.printed.map((corners) => svg("path", { d: outlineAround(corners), "data-entry": word.key }))));
    if (isNewPicture) {
      this.stage.fit();
      if (pitch * this.stage.scale < SMALLEST_EASY_CELL) this.#fitGrid();
    }
  }

  /** What shows while nothing is lit, as far as `answers` gives it away. */
  draw(answers) {
    const { words } = this.#page;
    const matches = words.flatMap((word) => word.matches.filter(answers.isDrawn));
    const marked = words.filter((word) => word.marks && !answers.conceal(word));
    setChildren(this.#layers.printed, marked.map((word) => svgFrom(word.marks, { "data-word": word.text })));
    const atRest = (match) => (match.stroke ? svgFrom(match.stroke.svg, { class: "stroke", "data-word": match.word.text }) : drawStroke(match, this.#pen(match, 0, 1)));
    setChildren(this.#layers.strokes, matches.map(atRest), answers.hints(this.#page).map(drawHint));
    setChildren(this.#layers.tags, matches.map(({ stroke }) => stroke?.tag && svgFrom(stroke.tag)), drawFindings(this.#page, answers.conceal));
    this.#showsChange = answers.showsChange;
    this.#drawLetters();
  }

  light(matches, cells, words, caption) {
    setChildren(
      this.#layers.lit,
      matches.map((match, index) => drawStroke(match, this.#pen(match, index, matches.length))),
      cells.map((cell) => drawCellMark(cell)),
      words.map((word) => word.printed.map((corners) => svg("path", { class: "entry-mark", d: outlineAround(corners) }))),
    );
    this.stage.sheet.classList.toggle("has-light", matches.length > 0);
    this.#caption.textContent = this.#caption.title = caption;
  }

  select(cell, lookAlikes = []) {
    const mark = cell && drawCellMark(cell, "selected");
    setChildren(this.#layers.selection, mark, lookAlikes.map((other) => drawCellMark(other, "alike")));
    mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  scrollToHint(word) {
    this.#layers.strokes.querySelector(`[data-hint="${CSS.escape(word.key)}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A lone match runs through its cells' centres; several paths keep apart in lanes. */
  #pen(match, index, total) {
    const lanes = match.cells[0].nibs.length - 1;
    const lane = total > 1 && lanes ? 1 + (index % lanes) : 0;
    const { palette } = match.word.puzzle;
    return {
      nibs: match.cells.map((cell) => cell.nibs[lane]),
      color: (!lane && match.stroke?.color) || palette[(index + 1) % palette.length],
    };
  }

  #fitGrid() {
    this.stage.zoomTo(this.#layers.cells.getBBox());
  }

  #toggleLetters() {
    this.#asRead = !this.#asRead;
    this.#lettersButton.setAttribute("aria-pressed", this.#asRead);
    this.#drawLetters();
  }

  #drawLetters() {
    const overPicture = Boolean(this.#page.picture) && !this.#asRead;
    this.stage.sheet.classList.toggle("as-read", !overPicture);
    setChildren(this.#layers.letters, drawLetters(this.#page, overPicture, this.#showsChange));
  }
}
