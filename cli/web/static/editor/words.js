// The controls that the editor adds to the word list.

import { count, html } from "../viewer/dom.js";
import { icon, iconButton } from "../viewer/icons.js";

function wordForm(attributes, label, onSubmit) {
  const input = html("input", { required: true, autocomplete: "off", spellcheck: "false", ...attributes });
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(input.value);
  };
  return html("form", { class: "word-form", onsubmit }, input, html("button", {}, label));
}

export function listControls({ edit, select, focus }) {
  const addKey = (puzzle) => `${puzzle.index}+`;

  /** The edit removes the focused control, so hand the focus on. */
  async function editWord(word, change) {
    if (await edit(word.puzzle, { ...change, word: word.text })) focus(word.key) || focus(addKey(word.puzzle));
  }

  function startFix(word, entry) {
    const form = wordForm({ value: word.text, "aria-label": `New spelling of ${word.text}` }, "Save", (text) => editWord(word, { do: "fix", text }));
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      entry.classList.remove("editing");
      focus(word.key);
      form.remove();
    });
    entry.classList.add("editing");
    entry.append(form);
    form.firstChild.focus();
    form.firstChild.select();
  }

  return {
    top: (puzzle) => [
      puzzle.doubtful.length > 0 && html("button", { class: "review", onclick: (event) => select(puzzle.doubtful[0], event) }, `Check ${count(puzzle.doubtful.length, "doubtful cell")}`, icon("right")),
      wordForm(
        { "aria-label": "Add a word", placeholder: puzzle.listed ? "Add a word" : "Start a list of words to find", "data-focus": addKey(puzzle) },
        "Add",
        (word) => edit(puzzle, { do: "add", word }),
      ),
    ],
    word: (word) => word.puzzle.listed && html(
      "span",
      { class: "word-tools" },
      iconButton("pencil", `Fix ${word.text}`, (event) => startFix(word, event.target.closest(".entry"))),
      iconButton("close", `Remove ${word.text}`, () => editWord(word, { do: "remove" })),
    ),
  };
}
