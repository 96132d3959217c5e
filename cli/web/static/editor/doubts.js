// The walk through what is in doubt: each puzzle's cells, then its words.

import { html } from "../viewer/dom.js";
import { iconButton } from "../viewer/icons.js";
import { isCell } from "../viewer/page.js";
import { usesTouch } from "../viewer/touch.js";

export const allDoubts = (page) => page.puzzles.flatMap((puzzle) => puzzle.doubts);

/** Pins the next or the previous doubt. It stops at either end, and says whether it moved. */
export function stepToDoubt(viewer, from, step, event) {
  const doubts = allDoubts(viewer.page);
  const next = doubts[doubts.findIndex(({ key }) => key === from.key) + step];
  if (next) viewer.pin(next, event);
  return Boolean(next);
}

/** Moves on at once from a doubt that `answer` is settling, which may settle the next one too. */
export async function moveOn(viewer, from, answer, event) {
  // On a phone the inspector hides the list, which is what matters after the last doubt.
  const finish = () => (usesTouch() || !isCell(from)) && viewer.pin(null);
  if (!stepToDoubt(viewer, from, 1, event)) return finish();
  const { key } = viewer.pinned;
  const later = allDoubts(viewer.page).slice(allDoubts(viewer.page).indexOf(viewer.pinned)).map((doubt) => doubt.key);
  if (!(await answer) || viewer.pinned?.key !== key || viewer.pinned.uncertain) return;
  const next = allDoubts(viewer.page).find((doubt) => later.includes(doubt.key));
  if (next) viewer.pin(next, event);
  else finish();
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
