// What shows around the viewer or in its place: the title, the banners, the start screen, and a
// picture that could not be read.

import { html, setChildren } from "../viewer/dom.js";
import { icon } from "../viewer/icons.js";

const AGES = [["day", 86400], ["hour", 3600], ["minute", 60]];
const byId = (id) => document.getElementById(id);

function ago(seconds) {
  const [unit, length] = AGES.find(([, length]) => seconds >= length) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-Math.floor(seconds / length), unit) : "just now";
}

/** Says whether the viewer is what should show. */
export function showScreens(state, openRecent) {
  const trouble = state.cropping?.unread ? state.cropping : null;
  const hasPuzzle = Boolean(state.page) && !trouble;
  const name = trouble?.name ?? state.name;
  document.title = name ? `${name} · glyph-photo` : "glyph-photo";
  document.body.classList.toggle("has-puzzle", hasPuzzle);
  document.body.classList.toggle("in-book", Boolean(state.book));
  byId("name").textContent = name ?? "glyph-photo";
  byId("saved").textContent = byId("saved").title = (hasPuzzle && state.saved) || "";
  byId("tools").hidden = !hasPuzzle;
  byId("undo").disabled = !state.canUndo;
  byId("redo").disabled = !state.canRedo;
  byId("recrop").hidden = !state.page?.picture;
  showTextDownloads(state.page?.puzzles ?? []);
  showBanners(state, openRecent);
  showTrouble(trouble);
  showWelcome(state.page || state.book || trouble ? null : state, openRecent);
  return hasPuzzle;
}

/** A text file holds one puzzle, so each puzzle of the page has its own entry in the menu. */
function showTextDownloads(puzzles) {
  const label = (index) => (puzzles.length > 1 ? `Text of puzzle ${index + 1}` : "Text");
  const entry = (_, index) => html("button", { "data-download": "text", "data-puzzle": index }, label(index), html("small", {}, "To edit, and to solve again"));
  setChildren(byId("text-downloads"), puzzles.map(entry));
}

function showBanners({ saveProblem, saveConflict, earlier }, openRecent) {
  byId("save-problem").hidden = !saveProblem;
  byId("save-problem").firstElementChild.textContent = saveProblem ?? "";
  byId("save-again").textContent = saveConflict ? "Keep mine" : "Try again";
  byId("discard").textContent = saveConflict ? "Use the file's" : "Go on unsaved";
  byId("earlier").hidden = !earlier;
  if (!earlier) return;
  byId("earlier").firstElementChild.textContent = `This picture was saved ${ago(earlier.age)}, as ${earlier.name}.`;
  byId("open-earlier").onclick = () => openRecent(earlier.id);
  setChildren(byId("other-copies"), earlier.others.map(({ id, name }) => html("button", { "data-once": true, onclick: () => openRecent(id) }, `Open ${name}`)));
}

function showTrouble(trouble) {
  const screen = byId("trouble");
  screen.hidden = !trouble;
  if (!trouble) return;
  screen.querySelector("img").src = trouble.picture;
  screen.querySelector("h2").textContent = trouble.heading;
  screen.querySelector("p").textContent = trouble.problem;
  screen.querySelector('[data-action="camera"]').hidden = trouble.isPdf;
}

/** One code shows at a time, since a camera would pick any of several. */
function showPhoneCode(codes) {
  byId("phone").hidden = !codes.length;
  const image = byId("phone").querySelector("img");
  if (!codes.length || image.src) return; // the addresses never change, so keep the user's choice
  const choose = (chosen) => {
    image.src = codes[chosen].picture;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
  };
  const buttons = codes.map(({ host }, index) => html("button", { onclick: () => choose(index) }, host));
  setChildren(byId("other-addresses").lastElementChild, buttons);
  byId("other-addresses").hidden = codes.length < 2;
  choose(0);
}

function showWelcome(state, openRecent) {
  byId("welcome").hidden = !state;
  if (!state) return;
  showPhoneCode(state.phoneCodes);
  byId("recent").hidden = !state.recent.length;
  const row = ({ id, name, detail, age, thumbnail }) => html(
    "li",
    {},
    html(
      "button",
      { "data-once": true, onclick: () => openRecent(id) },
      html("span", { class: "thumbnail" }, thumbnail ? html("img", { src: thumbnail, alt: "", onerror: ({ target }) => target.replaceWith(icon("grid")) }) : icon("grid")),
      html("span", { class: "about" }, html("strong", {}, name), html("small", {}, `${detail} · ${ago(age)}`)),
      icon("right"),
    ),
  );
  setChildren(byId("recent").lastElementChild, state.recent.map(row));
}
