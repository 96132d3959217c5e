import { html, setChildren } from "../viewer/dom.js";

/** Fills a <select> from [value, label] pairs. */
export function setOptions(select, choices, chosen) {
  setChildren(select, choices.map(([value, label]) => html("option", { value }, label)));
  select.value = chosen;
}

/** The dialog for a puzzle's language, its mode and its game. */
export class RulesDialog {
  #dialog = document.querySelector("#rules");
  #form = this.#dialog.querySelector("form");
  #session;
  #puzzle;

  constructor(session) {
    this.#session = session;
    const { mode, game } = this.#form.elements;
    game.addEventListener("change", () => game.value && (mode.value = "path"));
    mode.addEventListener("change", () => mode.value === "path" || (game.value = ""));
    this.#form.addEventListener("change", () => this.#showWhatApplies());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#dialog.close();
      this.#apply();
    });
  }

  open(puzzle) {
    this.#puzzle = puzzle;
    const { choices } = this.#session.state;
    const { lang, reread, mode, game, diagonals, wrap } = this.#form.elements;
    const { rules } = puzzle;
    setOptions(lang, [...(rules.lang ? [] : [["", "As it is"]]), ...choices.languages], rules.lang);
    setOptions(game, [["", "None in particular"], ...choices.games], rules.game ?? "");
    mode.value = rules.mode;
    [reread.checked, diagonals.checked, wrap.checked] = [true, rules.diagonals, rules.wrap];
    this.#showWhatApplies();
    this.#dialog.showModal();
  }

  #showWhatApplies() {
    const { lang, reread, mode, diagonals, wrap } = this.#form.elements;
    const runs = mode.value === "auto" ? this.#puzzle.mode : mode.value;
    reread.parentElement.hidden = !this.#session.state.page.picture || lang.value === this.#puzzle.rules.lang;
    diagonals.parentElement.hidden = runs !== "path";
    wrap.parentElement.hidden = runs !== "line";
  }

  #apply() {
    const { lang, reread, mode, game, diagonals, wrap } = this.#form.elements;
    const rules = { lang: lang.value, mode: mode.value, game: game.value || null, diagonals: diagonals.checked, wrap: wrap.checked };
    if (reread.checked && !reread.parentElement.hidden) this.#session.send("reread", { puzzle: this.#puzzle.index, ...rules });
    else this.#session.edit(this.#puzzle, { do: "rules", ...rules });
  }
}
