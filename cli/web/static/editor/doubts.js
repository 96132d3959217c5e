// The walk through what is in doubt: each puzzle's cells, then its words.

import { html } from "../viewer/dom.js";
import { iconButton } from "../viewer/icons.js";

export const allDoubts = (page) => page.puzzles.flatMap((puzzle) => puzzle.doubts);

/** Pins the next or the previous doubt. It stops at either end, and says whether it moved. */
export function stepToDoubt(viewer, from, step, event) {
  const doubts = allDoubts(viewer.page);
  const next = doubts[doubts.findIndex(({ key }) => key === from.key) + step];
  if (next) viewer.pin(next, event);
  return Boolean(next);
}

/** The top of an inspector, with the item's place in the walk. */
export function heading(viewer, item, title, status) {
  const doubts = allDoubts(viewer.page);
  const index = doubts.indexOf(item);
  const skip = (event) => viewer.pin(doubts[(index + 1) % doubts.length], event);
  return [
    html("h2", {}, title),
    status && html("span", { class: item.uncertain ? "badge doubt" : "badge" }, status),
    html("span", { class: "spacer" }),
    doubts.length > (index < 0 ? 0 : 1) && iconButton("right", "Next doubt", skip),
    iconButton("close", "Close", () => viewer.pin(null)),
  ];
}
