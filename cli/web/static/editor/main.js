// The editor. The server holds the puzzle; this sends what a person does and shows the answer.

import { icon } from "../viewer/icons.js";
import { isCell } from "../viewer/page.js";
import { Viewer } from "../viewer/viewer.js";
import * as api from "./api.js";
import { BookBar } from "./book.js";
import { CroppingDialog } from "./cropping.js";
import { acceptFiles } from "./files.js";
import { Inspector } from "./inspector.js";
import { TypingDialog } from "./typing.js";
import { listControls } from "./words.js";

const POLL_MS = 150;
const STALE = 409;
const byId = (id) => document.getElementById(id);

let state = null;
let queue = Promise.resolve();

const viewer = new Viewer({
  extras: listControls({
    edit,
    select: (cell, event) => viewer.pin(cell, event),
    focus: (key) => viewer.list.focus(key),
  }),
  onPin(item, event) {
    const cell = item && isCell(item) ? item : null;
    inspector.show(cell, state.lookAlikes);
    // On a touch screen, focus would raise the keyboard over the puzzle.
    if (cell && event && event.pointerType !== "touch") inspector.focus();
  },
});
const inspector = new Inspector(viewer, edit);
const book = new BookBar((index) => send("book", { index }));
const cropping = new CroppingDialog({
  read: (request) => send("read", request),
  turnToPage: (page) => send("crop", { page }),
  cancel: () => send("cancel"),
});
const typing = new TypingDialog({
  solve: async (fields) => show(await api.post("typed", fields)),
  parse: (text) => api.post("parse", { text }),
});

/** Runs calls one at a time, in order. Resolves to whether the server accepted this one. */
function enqueue(call) {
  queue = queue.then(async () => {
    try {
      let answer = await call();
      while (answer.reading) {
        showProgress(answer.reading);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        answer = await api.get("state");
      }
      show(answer);
      return true;
    } catch (error) {
      if (error.status === STALE) enqueue(() => api.get("state")).then(() => complain(error.message));
      else complain(error.message);
      return false;
    } finally {
      showProgress(null);
    }
  });
  return queue;
}

function send(name, fields) {
  return enqueue(() => api.post(name, { ...fields, revision: state.revision }));
}

function edit(puzzle, change) {
  return send("edit", { puzzle: puzzle.index, ...change });
}

function openFile(file) {
  if (file.size > state.largestUpload) return complain(`${file.name} is over ${state.largestUpload / 1e6} MB. Name it on the command line instead.`);
  enqueue(() => api.upload(file, (done) => showProgress(`Sending ${file.name}…`, done)));
}

function show(next) {
  const isAnotherPuzzle = next.opened !== state?.opened;
  const hasChanged = next.revision !== state?.revision;
  state = next;
  document.title = state.name ? `${state.name} · glyph-photo` : "glyph-photo";
  byId("name").textContent = state.name ?? "glyph-photo";
  byId("saved").textContent = byId("saved").title = state.saved ?? "";
  byId("save-problem").textContent = state.saveProblem ?? "";
  byId("save-problem").hidden = !state.saveProblem;
  byId("welcome").hidden = Boolean(state.page || state.book);
  byId("tools").hidden = viewer.element.hidden = !state.page;
  byId("undo").disabled = !state.canUndo;
  byId("redo").disabled = !state.canRedo;
  byId("recrop").hidden = !state.page?.picture;
  byId("new").hidden = Boolean(state.book);
  book.show(state.book);
  if (state.page && hasChanged) {
    if (isAnotherPuzzle) {
      viewer.pinned = null;
      document.querySelector("dialog[open]")?.close(); // a file can be dropped on a dialog
    }
    viewer.show(state.page);
    if (isAnotherPuzzle) viewer.list.element.scrollTop = 0;
  }
  if (state.cropping) cropping.open(state.cropping);
  complain(state.problem);
}

function showProgress(message, done) {
  const [text, bar] = byId("progress").children;
  byId("progress").hidden = !message;
  document.body.classList.toggle("busy", Boolean(message));
  for (const part of [viewer.element, byId("tools"), byId("welcome")]) part.inert = Boolean(message);
  if (text.textContent !== message) text.textContent = message;
  if (done === undefined) bar.removeAttribute("value");
  else bar.value = done;
}

function complain(message) {
  byId("toast").hidden = !message;
  byId("toast").firstElementChild.textContent = message ?? "";
}

function onClick({ target }) {
  const { action, download } = target.closest("button")?.dataset ?? {};
  if (action || download) target.closest("[popover]")?.hidePopover();
  if (action === "choose") byId("file").click();
  if (action === "type") typing.open();
  if (action === "close") target.closest("dialog").close();
  if (download) queue.then(() => api.download(download)).catch((error) => complain(error.message));
}

function onShortcut(event) {
  const isInText = event.target.matches("input:not(.letter), textarea") && event.target.value;
  if (!(event.ctrlKey || event.metaKey) || isInText || !state.page || document.querySelector("dialog[open]")) return;
  const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!name) return;
  event.preventDefault();
  send(name);
}

/** On the board, Enter opens the cell that most needs a look. */
function onBoardKey(event) {
  if (event.key !== "Enter") return;
  const [doubtful] = viewer.page.puzzles.flatMap((puzzle) => puzzle.doubtful);
  viewer.pin(viewer.pinned && isCell(viewer.pinned) ? viewer.pinned : (doubtful ?? viewer.page.cells[0]), event);
}

for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
viewer.element.hidden = true;
viewer.side.append(inspector.element);
byId("welcome").after(viewer.element);
viewer.board.stage.element.addEventListener("keydown", onBoardKey);
document.addEventListener("click", onClick);
document.addEventListener("keydown", onShortcut);
byId("undo").addEventListener("click", () => send("undo"));
byId("redo").addEventListener("click", () => send("redo"));
byId("recrop").addEventListener("click", () => send("crop"));
byId("toast").lastElementChild.addEventListener("click", () => complain(null));
acceptFiles(openFile);
enqueue(() => api.get("state"));
