import { html } from "./dom.js";
import { HiddenAnswers } from "./hints.js";
import { OPEN_ANSWERS } from "./viewer.js";

/** The switch that hides a viewer's answers, on the shareable page and in the editor. */
export class AnswerSwitch {
  #checkbox = html("input", { type: "checkbox", role: "switch", autocomplete: "off", onchange: () => this.turn(this.#checkbox.checked) });
  #revealButton = html("button", { "data-once": true, onclick: () => this.#revealNext() }, "Reveal next");
  element = html("div", { class: "answer-switch" }, this.#revealButton, html("label", { class: "switch" }, this.#checkbox, "Hide answers"));
  #viewer;
  #showsOwnChanges;
  #pageId = null;

  /** With `showsOwnChanges`, the letters that a person set stay in view while answers are hidden. */
  constructor(viewer, { showsOwnChanges = false } = {}) {
    this.#viewer = viewer;
    this.#showsOwnChanges = showsOwnChanges;
  }

  /** Shows a page in the viewer. Its hints last as long as `pageId` does, also through a reload. */
  show(page, pageId, startsHidden) {
    if (pageId !== this.#pageId) {
      this.#pageId = pageId;
      // A tab keeps its history state when another page takes the same address.
      const isReload = history.state?.pageId === pageId;
      this.#useHints(isReload ? history.state.hints : startsHidden ? [] : null);
    }
    this.#viewer.show(page);
    this.#update();
  }

  turn(isOn) {
    this.#useHints(isOn ? [] : null);
    this.#viewer.redraw();
    this.#viewer.pin(null);
    this.#update();
  }

  /** `hints` is what has been given away so far, or null to show every answer. */
  #useHints(hints) {
    const onChange = () => {
      this.#viewer.redraw();
      this.#update();
    };
    this.#viewer.answers = hints ? new HiddenAnswers(hints, { onChange, showsOwnChanges: this.#showsOwnChanges }) : OPEN_ANSWERS;
  }

  #update() {
    const { answers, page } = this.#viewer;
    this.#checkbox.checked = answers.areHidden;
    this.#revealButton.hidden = !answers.areHidden;
    this.#revealButton.disabled = !answers.next?.(page);
    try {
      history.replaceState({ pageId: this.#pageId, hints: answers.saved }, ""); // a reload keeps it, even of a file
    } catch {
      // Safari allows only so many a minute, and a sandboxed frame none.
    }
  }

  #revealNext() {
    const { answers, page, list } = this.#viewer;
    const word = answers.next(page);
    answers.reveal(word);
    this.#viewer.pin(word, undefined, { isForHint: true });
    list.scrollTo(word);
  }
}
