import { html, setChildren, svg } from "../viewer/dom.js";
import { icon } from "../viewer/icons.js";
import { heading, moveOn, stepToDoubt } from "./doubts.js";

const MARGIN = 0.45; // around a printed entry, in heights of it

/** A doubtful word: its crop from the printed list, and a box to respell it in. */
export class WordInspector {
  #viewer;
  #edit;
  #word = null;
  #header = html("header");
  #crop = html("div", { class: "entry-crop" });
  #box = html("input", { "aria-label": "Spelling", required: true, autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" });
  #submit = html("button", { class: "primary", "data-once": true });
  #detail = html("p", { class: "facts" });

  /** `edit(puzzle, change)` sends one change, and resolves to whether it was accepted. */
  constructor(viewer, edit) {
    this.#viewer = viewer;
    this.#edit = edit;
    const onsubmit = (event) => {
      event.preventDefault();
      this.#settle(this.#isRespelled() ? { do: "fix", text: this.#box.value } : { do: "keep" }, event);
    };
    const remove = html("button", { "data-once": true, onclick: (event) => this.#settle({ do: "remove" }, event) }, icon("bin"), "Remove");
    this.element = html(
      "section",
      { class: "inspector", "aria-label": "Doubtful word", hidden: true },
      this.#header,
      this.#crop,
      html("form", { class: "word-form", onsubmit }, this.#box, this.#submit),
      html("div", { class: "cell-tools" }, this.#detail, remove),
    );
    this.#box.addEventListener("input", () => this.#labelButton());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !this.#isRespelled() && stepToDoubt(viewer, this.#word, event.shiftKey ? -1 : 1, event)) event.preventDefault();
    });
  }

  show(word) {
    const isSameWord = word?.key === this.#word?.key;
    this.#word = word;
    this.element.hidden = !word;
    if (!word) return;
    if (!isSameWord) this.#box.value = word.text;
    setChildren(this.#header, heading(this.#viewer, word, "On the list", "Doubtful"));
    setChildren(this.#crop, word.printed.length > 0 && this.#drawCrop(word.printed[0]));
    const detail = word.matches.length ? `Found: ${word.detail}` : word.detail;
    this.#detail.textContent = this.#viewer.answers.conceal(word) ? "" : detail;
    this.#labelButton();
  }

  focus() {
    this.#box.focus();
    this.#box.select();
  }

  #isRespelled() {
    return this.#box.value.trim().toUpperCase() !== this.#word.text.toUpperCase();
  }

  #labelButton() {
    this.#submit.textContent = this.#isRespelled() ? "Save" : "Keep";
  }

  #settle(change, event) {
    const word = this.#word;
    moveOn(this.#viewer, word, this.#edit(word.puzzle, { ...change, word: word.text }), event);
  }

  /** The entry, set level. */
  #drawCrop([[x, y], [x1, y1], , [x3, y3]]) {
    const { picture, size } = this.#viewer.page;
    const [width, height] = [Math.hypot(x1 - x, y1 - y), Math.hypot(x3 - x, y3 - y)];
    const level = new DOMMatrix([(x1 - x) / width, (y1 - y) / width, (x3 - x) / height, (y3 - y) / height, x, y]).inverse();
    const margin = MARGIN * height;
    return svg(
      "svg",
      { role: "img", "aria-label": "The word as printed", viewBox: [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ") },
      svg("image", { href: picture, width: size[0], height: size[1], preserveAspectRatio: "none", transform: level }),
    );
  }
}
