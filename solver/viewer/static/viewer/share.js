// The shareable page: the viewer, and a switch that hides the answers.

import { AnswerSwitch } from "./answer_switch.js";
import { Viewer } from "./viewer.js";

const still = document.querySelector("#still");
const viewer = new Viewer();
const answerSwitch = new AnswerSwitch(viewer);
const asksToHide = () => location.hash === "#hide";

const page = JSON.parse(document.querySelector("#page").textContent);
page.picture &&= still.querySelector("image").getAttribute("href"); // the file holds it once
still.replaceWith(viewer.element);
document.querySelector(".bar").append(answerSwitch.element);
answerSwitch.show(page, page.id, page.hidden || asksToHide());
addEventListener("hashchange", () => asksToHide() && answerSwitch.turn(true));
