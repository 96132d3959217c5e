import { html } from "../viewer/dom.js";
import { Stage } from "../viewer/stage.js";

const SIDES = ["top", "right", "bottom", "left"]; // in the order of CSS insets
const SMALLEST_BOX = 2; // percent of the picture

/** The dialog that crops and turns a picture, for another try at reading it. */
export class CroppingDialog {
  #dialog = document.querySelector("#cropping");
  #form = this.#dialog.querySelector("form");
  #problem = this.#dialog.querySelector(".problem");
  #stage = new Stage();
  #picture = html("img", { alt: "", draggable: "false" });
  #box = html("div", { class: "crop-box" });
  #source;
  #turn = null; // null leaves the choice to the reader

  constructor({ read, turnToPage, cancel }) {
    this.#stage.sheet.append(this.#picture);
    this.#stage.canvas.append(this.#box);
    this.#dialog.querySelector(".crop-stage").append(this.#stage.element);
    this.#stage.canvas.addEventListener("pointerdown", (event) => this.#drag(event));
    const { turn, page } = this.#form.elements;
    turn.addEventListener("click", () => this.#rotate());
    page.addEventListener("change", () => page.reportValidity() && turnToPage(page.valueAsNumber));
    this.#form.addEventListener("input", () => this.#drawBox());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [top, right, bottom, left] = this.#margins();
      if (Math.max(top + bottom, left + right) > 100 - SMALLEST_BOX) {
        this.#problem.textContent = "These margins leave nothing of the picture. Make them smaller.";
        return;
      }
      const request = { rotate: this.#turn, crop: this.#crop() };
      this.#dialog.close("read");
      read(request);
    });
    this.#dialog.addEventListener("close", () => this.#dialog.returnValue || cancel());
  }

  /** `source` is {picture, size, page, pages, problem}. Another try on the same picture keeps the box. */
  open(source) {
    if (source.picture !== this.#source?.picture) {
      this.#picture.src = source.picture;
      this.#turn = null;
      this.#setMargins([0, 0, 0, 0]);
    }
    this.#source = source;
    const { page } = this.#form.elements;
    Object.assign(page, { max: source.pages, value: source.page });
    page.parentElement.hidden = source.pages === 1;
    this.#problem.textContent = source.problem ?? "";
    this.#dialog.returnValue = "";
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#stage.show(source.size, this.#turn ?? 0);
  }

  #margins() {
    return SIDES.map((side) => this.#form.elements[side].valueAsNumber || 0);
  }

  #setMargins(margins) {
    SIDES.forEach((side, index) => (this.#form.elements[side].value = Math.min(99, Math.round(margins[index] * 10) / 10)));
    this.#drawBox();
  }

  #drawBox() {
    this.#box.style.inset = this.#margins().map((margin) => `${margin}%`).join(" ");
  }

  #rotate() {
    const [top, right, bottom, left] = this.#margins();
    this.#turn = ((this.#turn ?? 0) + 90) % 360;
    this.#setMargins([left, top, right, bottom]);
    this.#stage.show(this.#source.size, this.#turn);
  }

  /** The box as x, y, width and height on the unturned picture; null for all of it. */
  #crop() {
    if (!this.#margins().some(Boolean)) return null;
    const { left, top, right, bottom } = this.#box.getBoundingClientRect();
    const [x1, y1] = this.#stage.pointAt({ clientX: left, clientY: top });
    const [x2, y2] = this.#stage.pointAt({ clientX: right, clientY: bottom });
    return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)].map((value) => Math.max(0, Math.round(value)));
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
