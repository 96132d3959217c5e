// The editor. The server holds the puzzle; this sends what a person does and shows the answer.

import { AnswerSwitch } from "../viewer/answer_switch.js";
import { icon } from "../viewer/icons.js";
import { isCell } from "../viewer/page.js";
import { usesTouch } from "../viewer/touch.js";
import { Viewer } from "../viewer/viewer.js";
import { AnswerChoice } from "./answer_choice.js";
import * as api from "./api.js";
import { CroppingDialog } from "./cropping.js";
import { allDoubts } from "./doubts.js";
import { acceptFiles, onChosen } from "./files.js";
import { Inspector } from "./inspector.js";
import { wireMenus } from "./menus.js";
import { PageBar } from "./pages.js";
import { PasswordDialog } from "./password.js";
import { RulesDialog } from "./rules.js";
import { showScreens } from "./screens.js";
import { Session } from "./session.js";
import { dropDoubleTaps } from "./taps.js";
import { complain, dismiss, isComplaining, tell } from "./toast.js";
import { TypingDialog } from "./typing.js";
import { WordInspector } from "./word_inspector.js";
import { listControls } from "./words.js";

const byId = (id) => document.getElementById(id);

const session = new Session(show);
const edit = (puzzle, change) => session.edit(puzzle, change);
const openFile = (file) => session.upload("open", file);
const unreadPicture = (state) => (state.cropping?.unread ? state.cropping : null);
let listIsFor = 0; // the index of a puzzle

const ACTIONS = {
  camera: () => byId("camera").click(),
  choose: () => byId("file").click(),
  type: () => typing.open(unreadPicture(session.state)),
  corners: () => cropping.open("corners"),
  crop: () => cropping.open("crop"),
  recrop: () => session.send("crop", { puzzle: viewer.pinned?.puzzle.index ?? 0 }),
  close: (button) => button.closest("dialog").close(),
};

// What cli/web/advice.py can offer for a concern.
const REMEDIES = {
  retake: { label: "Take it again", act: ACTIONS.camera },
  corners: { label: "Place the corners", act: async (puzzle) => (await session.send("crop", { puzzle: puzzle.index })) && ACTIONS.corners() },
  crop: { label: "Crop it", act: async (puzzle) => (await session.send("crop", { puzzle: puzzle.index })) && ACTIONS.crop() },
  rules: { label: "Language and rules", act: (puzzle) => rules.open(puzzle) },
  wrap: { label: "Let lines wrap", act: (puzzle) => edit(puzzle, { do: "rules", ...puzzle.rules, wrap: true }) },
  adopt: { label: "Put these words on the list", revealsWords: true, act: (puzzle) => edit(puzzle, { do: "adopt" }) },
  list: { label: "Add a photo of the list", act: (puzzle) => ((listIsFor = puzzle.index), byId("list-file").click()) },
};

const viewer = new Viewer({
  extras: listControls({
    edit,
    showWord,
    remedies: REMEDIES,
    select: (item, event) => viewer.pin(item, event),
    focus: (key) => viewer.list.focus(key),
    removePuzzle: (puzzle) => session.send("remove", { puzzle: puzzle.index }),
  }),
  onPin(item, event) {
    const cell = item && isCell(item) ? item : null;
    const word = !cell && item?.uncertain && !viewer.isPinnedForHint ? item : null;
    inspector.show(cell, session.state.lookAlikes);
    wordInspector.show(word);
    viewer.side.classList.toggle("inspecting", Boolean(cell || word));
    // On a touch screen, focus would raise the keyboard over the puzzle.
    if (event && !usesTouch()) (cell ? inspector : word && wordInspector)?.focus();
  },
});
const answerSwitch = new AnswerSwitch(viewer, { showsOwnChanges: true });
const answerChoice = new AnswerChoice();
const inspector = new Inspector(viewer, edit);
const wordInspector = new WordInspector(viewer, edit);
const pageBar = new PageBar(session);
const cropping = new CroppingDialog(session);
const password = new PasswordDialog(session);
const rules = new RulesDialog(session);
const typing = new TypingDialog({
  solve: (fields, onRefusal) => session.send("typed", fields, onRefusal),
  parse: (text) => api.post("parse", { text }),
});

function show(state, previous) {
  const isAnotherPuzzle = state.opened !== previous?.opened;
  const hasChanged = state.revision !== previous?.revision;
  viewer.element.hidden = !showScreens(state, (id) => session.send("recent", { id }));
  pageBar.show(state);
  answerChoice.show(state);
  if (state.page && hasChanged) {
    if (isAnotherPuzzle) {
      viewer.pinned = null;
      document.querySelector("dialog[open]")?.close("gone"); // a file can be dropped on a dialog
    }
    // Answers that a person has hidden stay so on the next page or photo.
    const startsHidden = answerChoice.isHint || (previous?.page && viewer.answers.areHidden);
    answerSwitch.show(state.page, `${state.opened} ${answerChoice.isHint}`, startsHidden);
    if (isAnotherPuzzle) viewer.list.element.scrollTop = 0;
  }
  cropping.show(state);
  password.show(state.locked);
  if (previous) rescueFocus();
  else typing.resume(unreadPicture(state));
  showMessage(state, hasChanged);
}

function showMessage(state, hasChanged) {
  const isPuzzleInView = !viewer.element.hidden; // Undo must never act on one that is not
  if (state.locked) dismiss();
  else if (state.problem) complain(state.problem);
  else if (state.notice) tell(state.notice.text, state.notice.canUndo && isPuzzleInView ? { Undo: () => session.send("undo") } : {});
  else if (hasChanged || isComplaining() || !isPuzzleInView) dismiss();
}

/** Gives the keyboard focus to the board when the control that had it is gone, hidden or disabled. */
function rescueFocus() {
  const focused = document.activeElement;
  const isLost = focused === document.body || focused.disabled || !focused.getClientRects().length;
  if (isLost && !usesTouch() && !viewer.element.hidden) viewer.board.stage.element.focus({ preventScroll: true });
}

/** Scrolls to a word that was just respelled, which may have moved to another group, and returns it. */
function showWord({ index }, typed) {
  const letters = (text) => text.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");
  const word = viewer.page.puzzles[index].words.find(({ text }) => letters(text) === letters(typed));
  if (word) viewer.list.scrollTo(word);
  return word;
}

/** Pasted text never takes the place of an open puzzle unasked. */
async function paste(text) {
  const open = () => openFile(new File([text], "pasted.txt"));
  if (viewer.element.hidden) return open();
  const puzzle = viewer.pinned?.puzzle ?? viewer.page.puzzles[0];
  const addWords = () => edit(puzzle, { do: "list", text });
  const { isList } = await api.post("pasted", { text, puzzle: puzzle.index }).catch(() => ({}));
  if (isList) addWords();
  else tell("That may be another puzzle.", { "Open it": open, "Add as words": addWords });
}

function onClick({ target }) {
  const button = target.closest("button");
  const { action, download, puzzle, send } = button?.dataset ?? {};
  if (action) ACTIONS[action](button);
  if (download) session.download(download, puzzle);
  if (send) session.send(send);
}

function onShortcut(event) {
  const isInText = event.target.matches("input:not(.letter), textarea") && event.target.value;
  if (!(event.ctrlKey || event.metaKey) || isInText || viewer.element.hidden || document.querySelector("dialog[open]")) return;
  const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!name) return;
  event.preventDefault();
  session.send(name);
}

/** On the board, Enter opens what most needs a look. */
function onBoardKey(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  viewer.pin(viewer.pinned && isCell(viewer.pinned) ? viewer.pinned : (allDoubts(viewer.page)[0] ?? viewer.page.cells[0]), event);
}

for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
viewer.element.hidden = true;
viewer.side.prepend(answerSwitch.element);
viewer.side.append(inspector.element, wordInspector.element);
byId("welcome").after(viewer.element);
viewer.board.stage.element.addEventListener("keydown", onBoardKey);
document.addEventListener("click", onClick);
document.addEventListener("keydown", onShortcut);
document.addEventListener("close", rescueFocus, { capture: true }); // of a dialog
// The document may have been edited by hand, or from another browser, in the meantime.
addEventListener("focus", () => session.catchUp());
dropDoubleTaps();
wireMenus();
acceptFiles({ open: openFile, paste });
onChosen(byId("list-file"), (file) => session.upload("list", file, { puzzle: listIsFor }));
session.refresh();
