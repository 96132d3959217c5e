// The start screen's choice between "Solve it" and "Just a hint".

import { recall, remember } from "./tab_storage.js";

// A cookie, because local storage belongs to one port, and each run of the server takes another.
const COOKIE = "glyph-photo-answers";
const ONE_YEAR = 365 * 86400; // seconds

export class AnswerChoice {
  #form = document.querySelector("#answer-choice");
  #radios = this.#form.elements.answers;

  constructor() {
    this.#form.addEventListener("change", () => {
      remember("answers", this.#radios.value);
      document.cookie = `${COOKIE}=${this.#radios.value}; path=/; max-age=${ONE_YEAR}; samesite=strict`;
    });
  }

  get isHint() {
    return this.#radios.value === "hint";
  }

  /** A choice in this tab comes first, then --hide-answers, then the choice of an earlier visit. */
  show({ hideAnswers, book }) {
    // A book has no start screen, and is opened to be checked.
    const earlier = book ? null : document.cookie.match(`${COOKIE}=(hint|solve)`)?.[1];
    this.#radios.value = recall("answers") ?? (hideAnswers ? "hint" : (earlier ?? "solve"));
  }
}
