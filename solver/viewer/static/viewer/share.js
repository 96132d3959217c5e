// The shareable page: the viewer, and a switch that hides the answers.

import { HiddenAnswers } from "./hints.js";
import { OPEN_ANSWERS, Viewer } from "./viewer.js";

const hideSwitch = document.querySelector("#hide");
const revealButton = document.querySelector("#reveal");
const still = document.querySelector("#still");
const viewer = new Viewer();

function redraw() {
  const hidden = hideSwitch.checked ? viewer.answers : null;
  viewer.redraw();
  revealButton.hidden = !hidden;
  revealButton.disabled = !hidden?.next(viewer.page);
  try {
    history.replaceState({ hidden: hidden?.saved }, ""); // which a reload keeps, even of a file
  } catch {
    // Safari allows only so many a minute, and a sandboxed frame none.
  }
}

/** `hidden` says what has been given away so far; with none, all of it is. */
function showAnswers(hidden) {
  hideSwitch.checked = Boolean(hidden);
  viewer.answers = hidden ? new HiddenAnswers(redraw, hidden) : OPEN_ANSWERS;
  viewer.pin(null);
  redraw();
}

const keysOf = (flag) => viewer.page.words.filter((word) => word[flag]).map((word) => word.key);
const asWritten = () => ({ hinted: keysOf("hinted"), revealed: viewer.page.hidden ? keysOf("shown") : [] });

hideSwitch.addEventListener("change", () => showAnswers(hideSwitch.checked && asWritten()));
addEventListener("hashchange", () => location.hash === "#hide" && showAnswers(asWritten()));
revealButton.addEventListener("click", () => {
  const word = viewer.answers.next(viewer.page);
  viewer.answers.reveal(word);
  viewer.pin(word);
  viewer.list.scrollTo(word);
});

const page = JSON.parse(document.querySelector("#page").textContent);
page.picture &&= still.querySelector("image").getAttribute("href"); // the file holds it once
still.replaceWith(viewer.element);
hideSwitch.parentElement.hidden = false;
viewer.show(page);
showAnswers(history.state ? history.state.hidden : (page.hidden || location.hash === "#hide") && asWritten());
