// One message at a time, which stays until the puzzle changes or it is dismissed.

import { html, setChildren } from "../viewer/dom.js";
import { iconButton } from "../viewer/icons.js";

const toast = document.querySelector("#toast");

export function dismiss() {
  toast.hidden = true;
}

/** `offers` maps a button's label to what it does. */
export function tell(message, offers = {}, kind = "") {
  const button = ([label, act]) => html("button", { "data-once": true, onclick: () => (dismiss(), act()) }, label);
  setChildren(toast, html("p", {}, message), Object.entries(offers).map(button), iconButton("close", "Dismiss", dismiss));
  toast.className = kind;
  toast.hidden = false;
}

export const isComplaining = () => toast.className === "bad";

export function complain(message) {
  tell(message, {}, "bad");
}
