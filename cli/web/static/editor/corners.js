import { html, svg } from "../viewer/dom.js";
import { ARROWS } from "../viewer/viewer.js";
import { centres, inReadingOrder, isConvex } from "./lattice.js";

const FIRST_PLACES = [[0.2, 0.25], [0.8, 0.25], [0.8, 0.75], [0.2, 0.75]]; // shares of the picture
const FIRST_SIZE = [10, 10];
const LOUPE_SPAN = 44; // screen pixels around a handle that the loupe enlarges
const COUNT_AFTER_MS = 250;

/** Four handles for the corner cells, with the lattice between them. */
export class Corners {
  #lines = svg("path", { class: "lines" });
  #dots = svg("path", { class: "dots" });
  #lattice = svg("svg", { class: "lattice", "aria-hidden": "true" }, this.#lines, this.#dots);
  #handles = [0, 1, 2, 3].map((index) => html("button", {
    type: "button",
    class: "handle",
    "aria-label": `Corner ${index + 1}. Arrow keys move it.`,
    onpointerdown: (event) => this.#drag(index, event),
    onkeydown: (event) => this.#nudge(index, event),
  }));
  element = html("div", { class: "corners" }, this.#lattice, this.#handles);
  loupe = html("div", { class: "loupe", hidden: true }, svg("svg", {}, svg("image", { preserveAspectRatio: "none" })));
  #stage;
  #fields;
  #count;
  #points;
  #size;
  #isSizeTyped = false;
  #timer;
  #counting = null; // while the size that shows is not yet that of these corners

  /** `count(corners)` resolves to the rows and columns that the picture has between them. */
  constructor(stage, fieldset, count) {
    this.#stage = stage;
    this.#fields = fieldset.elements;
    this.#count = count;
    fieldset.addEventListener("input", () => {
      this.#isSizeTyped = true;
      this.#draw();
    });
  }

  /** `grid` is {corners, size} where one has been read before. */
  reset({ picture, size, grid }) {
    this.#size = size;
    this.#points = grid?.corners ?? FIRST_PLACES.map(([x, y]) => [x * size[0], y * size[1]]);
    this.#isSizeTyped = false;
    this.#counting = null;
    [this.#fields.rows.value, this.#fields.columns.value] = grid?.size ?? FIRST_SIZE;
    this.#lattice.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    for (const [name, value] of Object.entries({ href: picture, width: size[0], height: size[1] })) this.loupe.querySelector("image").setAttribute(name, value);
    this.#draw();
  }

  turn() {
    const { rows, columns } = this.#fields;
    [rows.value, columns.value] = [columns.value, rows.value];
    this.#draw();
  }

  get problem() {
    return !isConvex(this.#ordered()) && "The handles do not go round a grid. Put one on each corner letter.";
  }

  get request() {
    return { corners: this.#ordered().flat(), size: this.#counting && !this.#isSizeTyped ? null : this.#shape() };
  }

  #ordered() {
    return inReadingOrder(this.#points, this.#stage.turn);
  }

  #shape() {
    return [this.#fields.rows.valueAsNumber, this.#fields.columns.valueAsNumber];
  }

  #draw() {
    this.#points.forEach(([x, y], index) => Object.assign(this.#handles[index].style, { left: `${(100 * x) / this.#size[0]}%`, top: `${(100 * y) / this.#size[1]}%` }));
    const isWhole = !this.problem && this.#fields.rows.validity.valid && this.#fields.columns.validity.valid;
    const rows = isWhole ? centres(this.#ordered(), ...this.#shape()) : [];
    const ends = [...rows.map((row) => [row[0], row.at(-1)]), ...(rows[0] ?? []).map((top, column) => [top, rows.at(-1)[column]])];
    this.#lines.setAttribute("d", ends.map(([from, to]) => `M${from}L${to}`).join(""));
    this.#dots.setAttribute("d", rows.flat().map((centre) => `M${centre}h0.01`).join(""));
  }

  #moveTo(index, point) {
    this.#points[index] = point.map((value, axis) => Math.max(0, Math.min(this.#size[axis], value)));
    this.#draw();
    const counting = (this.#counting = {});
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#recount(counting), COUNT_AFTER_MS);
  }

  async #recount(counting) {
    if (this.#isSizeTyped || this.problem) return;
    const size = await this.#count(this.#ordered().flat());
    if (counting !== this.#counting || this.#isSizeTyped) return;
    this.#counting = null;
    if (size) [this.#fields.rows.value, this.#fields.columns.value] = size;
    this.#draw();
  }

  #nudge(index, event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key].map((step) => (step * (event.shiftKey ? 10 : 2)) / this.#stage.scale);
    const { x, y } = new DOMMatrix().rotate(-this.#stage.turn).transformPoint({ x: across, y: down });
    this.#moveTo(index, [this.#points[index][0] + x, this.#points[index][1] + y]);
  }

  // The handle keeps its distance from the finger, which need not hide the letter then.
  #drag(index, start) {
    const handle = this.#handles[index];
    const [from, grabbed] = [this.#points[index], this.#stage.pointAt(start)];
    start.stopPropagation();
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (event) => {
      this.#moveTo(index, this.#stage.pointAt(event).map((value, axis) => from[axis] + value - grabbed[axis]));
      this.#showLoupe(this.#points[index], event);
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      this.loupe.hidden = true;
    };
  }

  #showLoupe([x, y], { clientX }) {
    const span = LOUPE_SPAN / this.#stage.scale;
    const { left, width } = this.#stage.element.getBoundingClientRect();
    this.loupe.firstChild.setAttribute("viewBox", [x - span / 2, y - span / 2, span, span].join(" "));
    this.loupe.firstChild.style.transform = `rotate(${this.#stage.turn}deg)`;
    this.loupe.classList.toggle("right", clientX < left + width / 2);
    this.loupe.hidden = false;
  }
}
