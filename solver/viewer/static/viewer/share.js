// The shareable page: the viewer, and a switch that hides the answers.

import { HiddenAnswers } from "./hints.js";
import { OPEN_ANSWERS, Viewer } from "./viewer.js";

const hideSwitch = document.querySelector("#hide");
const revealButton = document.querySelector("#reveal");
const viewer = new Viewer();
const nextHidden = () => viewer.page.words.find(viewer.answers.conceal);

function redraw() {
  viewer.redraw();
  revealButton.hidden = !hideSwitch.checked;
  revealButton.disabled = !nextHidden();
}

function hideAnswers(hide, hintedWords) {
  hideSwitch.checked = hide;
  viewer.answers = hide ? new HiddenAnswers(redraw, hintedWords) : OPEN_ANSWERS;
  viewer.pin(null);
  redraw();
}

hideSwitch.addEventListener("change", () => hideAnswers(hideSwitch.checked));
revealButton.addEventListener("click", () => {
  const word = nextHidden();
  viewer.answers.reveal(word);
  viewer.pin(word);
  viewer.list.scrollTo(word);
});

document.body.append(viewer.element);
viewer.show(JSON.parse(document.querySelector("#page").textContent));
const hinted = viewer.page.words.filter((word) => word.hinted);
hideAnswers(hinted.length > 0 || location.hash === "#hide", hinted);
