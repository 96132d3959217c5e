// The controls that the editor adds to the word list.

import { count, html } from "../viewer/dom.js";
import { icon, iconButton } from "../viewer/icons.js";
import { usesTouch } from "../viewer/touch.js";

function wordForm(attributes, label, onSubmit, ...more) {
  const input = html("input", { required: true, autocomplete: "off", autocorrect: "off", spellcheck: "false", ...attributes });
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(input.value);
  };
  return html("form", { class: "word-form", onsubmit }, input, html("button", { "data-once": true }, label), more);
}

function checks({ doubtful, doubts }) {
  const words = doubts.length - doubtful.length;
  return count(doubts.length, !words ? "doubtful cell" : doubtful.length ? "doubt" : "doubtful word");
}

/** `remedies` maps each of the server's names for one to its {label, act(puzzle)}. */
export function listControls({ edit, select, focus, showWord, removePuzzle, remedies }) {
  const addKey = (puzzle) => `${puzzle.index}+`;

  /** The edit removes the focused control, so hand the focus on. A finger has no use for it. */
  async function editWord(word, change) {
    const isEdited = await edit(word.puzzle, { ...change, word: word.text });
    if (!isEdited) return;
    const respelled = change.text && showWord(word.puzzle, change.text);
    if (!usesTouch()) focus((respelled || word).key) || focus(addKey(word.puzzle));
  }

  function startFix(word, entry) {
    const cancel = () => {
      entry.classList.remove("editing");
      focus(word.key);
      form.remove();
    };
    const save = (text) => (text === word.text ? cancel() : editWord(word, { do: "fix", text }));
    const form = wordForm({ value: word.text, "aria-label": `New spelling of ${word.text}` }, "Save", save, html("button", { type: "button", "data-once": true, onclick: cancel }, "Cancel"));
    form.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
    entry.classList.add("editing");
    entry.append(form);
    form.firstChild.focus();
    form.firstChild.select();
  }

  function addForm(puzzle) {
    const add = (word) => edit(puzzle, { do: "add", word });
    // A box of one line would run a pasted list together.
    const onpaste = (event) => {
      const text = event.clipboardData.getData("text").trim();
      if (!text.includes("\n")) return;
      event.preventDefault();
      edit(puzzle, { do: "list", text });
    };
    const attributes = { "aria-label": "Add a word", placeholder: puzzle.listed ? "Add a word" : "Start a list of words", "data-focus": addKey(puzzle), onpaste };
    return wordForm(attributes, "Add", add, iconButton("camera", remedies.list.label, () => remedies.list.act(puzzle)));
  }

  function review(puzzle) {
    const check = html("button", { class: "walk", "data-once": true, onclick: (event) => select(puzzle.doubts[0], event) }, `Check ${checks(puzzle)}`, icon("right"));
    const settle = html("button", { "data-once": true, title: "Everything on the page was read right", onclick: () => edit(puzzle, { do: "settle" }) }, icon("tick"), "All correct");
    return (puzzle.doubts.length > 0 || puzzle.canSettle) && html("div", { class: "review" }, puzzle.doubts.length > 0 && check, puzzle.canSettle && settle);
  }

  const tool = (name, verb, word, onclick) => html("button", { class: "quiet", "data-once": true, "aria-label": `${verb} ${word.text}`, title: verb, onclick }, icon(name), html("span", {}, verb));
  const remedy = (puzzle, name) => html("button", { "data-once": true, onclick: () => remedies[name].act(puzzle) }, remedies[name].label);

  return {
    language: (puzzle) => html("button", { class: "rules", "aria-label": [puzzle.language, remedies.rules.label].filter(Boolean).join(". "), title: remedies.rules.label, onclick: () => remedies.rules.act(puzzle) }, icon("sliders"), puzzle.language ?? "Rules"),
    note(puzzle, note, isConcealed) {
      const names = (note.remedies ?? []).filter((name) => !(isConcealed && remedies[name].revealsWords));
      return names.length > 0 && html("div", { class: "remedies" }, names.map((name) => remedy(puzzle, name)));
    },
    bottom: (puzzle, page) => page.puzzles.length > 1 && html("button", { class: "quiet remove-puzzle", "data-once": true, onclick: () => removePuzzle(puzzle) }, icon("bin"), `Remove puzzle ${puzzle.index + 1}`),
    top: (puzzle) => [review(puzzle), addForm(puzzle)],
    word: (word) => word.puzzle.listed && html(
      "span",
      { class: "word-tools" },
      tool("pencil", "Fix", word, (event) => startFix(word, event.target.closest(".entry"))),
      tool("bin", "Remove", word, () => editWord(word, { do: "remove" })),
    ),
  };
}
