import { html } from "../viewer/dom.js";

const SIDES = ["top", "right", "bottom", "left"]; // in the order of CSS insets
const SMALLEST_BOX = 2; // percent of the picture

/** A box that is dragged over the picture, or typed as four margins. */
export class CropBox {
  element = html("div", { class: "crop-box" });
  #stage;
  #fields;

  constructor(stage, fieldset) {
    this.#stage = stage;
    this.#fields = fieldset.elements;
    stage.canvas.addEventListener("pointerdown", (event) => fieldset.disabled || this.#drag(event));
    fieldset.addEventListener("input", () => this.#draw());
  }

  reset() {
    this.#setMargins([0, 0, 0, 0]);
  }

  /** Follows the picture through a quarter turn clockwise. */
  turn() {
    const [top, right, bottom, left] = this.#margins();
    this.#setMargins([left, top, right, bottom]);
  }

  get problem() {
    const [top, right, bottom, left] = this.#margins();
    return Math.max(top + bottom, left + right) > 100 - SMALLEST_BOX && "These margins leave nothing of the picture. Make them smaller.";
  }

  /** The box as x, y, width and height on the unturned picture; null for all of it. */
  get request() {
    if (!this.#margins().some(Boolean)) return { crop: null };
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    const [x1, y1] = this.#stage.pointAt({ clientX: left, clientY: top });
    const [x2, y2] = this.#stage.pointAt({ clientX: right, clientY: bottom });
    return { crop: [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)].map((value) => Math.max(0, Math.round(value))) };
  }

  #margins() {
    return SIDES.map((side) => this.#fields[side].valueAsNumber || 0);
  }

  #setMargins(margins) {
    SIDES.forEach((side, index) => (this.#fields[side].value = Math.min(99, Math.round(margins[index] * 10) / 10)));
    this.#draw();
  }

  #draw() {
    this.element.style.inset = this.#margins().map((margin) => `${margin}%`).join(" ");
  }

  #drag(start) {
    const { canvas } = this.#stage;
    const bounds = canvas.getBoundingClientRect();
    const percent = (offset, length) => Math.max(0, Math.min(100, (100 * offset) / length));
    const place = (event) => [percent(event.clientX - bounds.x, bounds.width), percent(event.clientY - bounds.y, bounds.height)];
    const [x1, y1] = place(start);
    start.stopPropagation();
    canvas.setPointerCapture(start.pointerId);
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
    canvas.onpointermove = (event) => {
      const [x2, y2] = place(event);
      if (Math.min(Math.abs(x2 - x1), Math.abs(y2 - y1)) < SMALLEST_BOX) return;
      this.#setMargins([Math.min(y1, y2), 100 - Math.max(x1, x2), 100 - Math.max(y1, y2), Math.min(x1, x2)]);
    };
  }
}
