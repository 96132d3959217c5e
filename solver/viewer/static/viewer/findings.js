// Proofing's findings. They point at answers, so none shows while an answer is hidden.

import { count, html, svgFrom } from "./dom.js";

const shownOf = (puzzle, conceal) => (puzzle.words.some(conceal) ? null : puzzle.findings);

export function drawFindings(page, conceal) {
  const shown = page.puzzles.map((puzzle) => shownOf(puzzle, conceal));
  return shown.map((findings) => findings?.marks && svgFrom(findings.marks, { class: "finding-marks" }));
}

/** A click on a finding calls `onClick` with the cell that it is about. */
export function listFindings(puzzle, conceal, onClick) {
  const findings = shownOf(puzzle, conceal);
  if (!findings) return null;
  const { items, unchecked } = findings;
  const row = ({ name, message, doubtful, cell }) => {
    const text = [html("strong", {}, name), doubtful && html("span", { class: "badge doubt" }, "Doubtful"), html("span", { class: "about" }, message)];
    const onclick = (event) => onClick(puzzle.grid[cell[0]][cell[1]], event);
    return html("li", {}, cell ? html("button", { onclick }, text) : html("div", {}, text));
  };
  const verdict = items.length ? `Proofing found ${count(items.length, "fault")}` : !unchecked && "Proofing found no fault";
  return html(
    "div",
    { class: "findings" },
    verdict && html("h3", {}, verdict),
    unchecked && html("p", { class: "note" }, "Proofing could not check all of this puzzle."),
    html("ul", {}, items.map(row)),
  );
}
