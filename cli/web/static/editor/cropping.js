import { html } from "../viewer/dom.js";
import { Stage } from "../viewer/stage.js";
import * as api from "./api.js";
import { Corners } from "./corners.js";
import { CropBox } from "./crop_box.js";
import { setOptions } from "./rules.js";

/** The dialog that crops and turns a picture, or places its grid, for another try at reading it. */
export class CroppingDialog {
  #dialog = document.querySelector("#cropping");
  #form = this.#dialog.querySelector("form");
  #fields = this.#form.elements;
  #problem = this.#dialog.querySelector(".problem");
  #stage = new Stage();
  #picture = html("img", { alt: "", draggable: "false" });
  #tools = {
    crop: new CropBox(this.#stage, this.#fields.crop),
    corners: new Corners(this.#stage, this.#fields.corners, (corners) => api.post("count", { corners }).then(({ size }) => size, () => null)),
  };
  #source = null;
  #isTurned = false; // until it is, the reader chooses the way up
  #isReading = false;

  constructor(session) {
    const { crop, corners } = this.#tools;
    this.#stage.sheet.append(this.#picture, corners.element);
    this.#stage.canvas.append(crop.element);
    this.#dialog.querySelector(".crop-stage").append(this.#stage.element, corners.loupe);
    const { turn, page } = this.#fields;
    turn.addEventListener("click", () => this.#rotate());
    page.addEventListener("change", () => page.reportValidity() && session.send("crop", { page: page.valueAsNumber }));
    this.#form.addEventListener("change", () => this.#showTool());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { problem, request } = this.#tools[this.#fields.tool.value];
      this.#problem.textContent = problem || "";
      if (problem) return;
      this.#isReading = true;
      this.#dialog.close("read");
      session.send("read", { ...request, rotate: this.#isTurned ? this.#stage.turn : null, lang: this.#fields.lang.value });
    });
    // A picture that was never read has its own screen to go back to.
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#dialog.returnValue || this.#source.unread || session.send("cancel"));
  }

  /** Another try on the same picture keeps the box and the handles. */
  show({ cropping: source, choices, book, edited }) {
    const hasFailed = this.#isReading && source?.picture === this.#source.picture;
    this.#isReading = false;
    if (!source) {
      this.#dialog.close("done");
      this.#source = null;
      return;
    }
    if (source.picture !== this.#source?.picture) {
      this.#picture.src = source.picture;
      this.#isTurned = false;
      this.#stage.show(source.size, source.turn);
      setOptions(this.#fields.lang, [["auto", "Automatic"], ...choices.languages], source.lang);
      for (const tool of Object.values(this.#tools)) tool.reset(source);
    }
    this.#source = source;
    Object.assign(this.#fields.page, { max: source.pages, value: source.page });
    this.#fields.page.parentElement.hidden = source.pages === 1 || Boolean(book);
    this.#dialog.querySelector("#replaces").hidden = source.unread || !edited;
    if (hasFailed || !source.unread) this.open(this.#fields.tool.value, source.problem);
  }

  open(tool, problem) {
    this.#fields.tool.value = tool;
    this.#problem.textContent = problem ?? "";
    this.#showTool();
    this.#dialog.returnValue = "";
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #showTool() {
    this.#dialog.dataset.tool = this.#fields.tool.value;
    for (const [name, tool] of Object.entries(this.#tools)) {
      this.#fields[name].disabled = this.#fields[name].hidden = tool.element.hidden = name !== this.#fields.tool.value;
    }
    this.#stage.mayZoom = this.#fields.tool.value === "corners"; // the box is dragged over all of it
    if (!this.#stage.mayZoom) this.#stage.fit();
  }

  #rotate() {
    this.#isTurned = true;
    this.#stage.show(this.#source.size, (this.#stage.turn + 90) % 360);
    for (const tool of Object.values(this.#tools)) tool.turn();
  }
}
