// SVG for cells and matches. A frame or a nib is an SVG matrix: [across, down, centre], each x then y.

import { svg } from "./dom.js";

const LETTER = 0.54; // of a cell
const STUB = 0.45; // of a cell
const ENTRY_ROOM = [0.5, 0.33]; // along and across a printed entry, in heights of it
const OUTWARD = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const CAP_STEPS = 12;
const RIM = 0.11; // in half-widths of a stroke
const ARROW_ENDS = [0.28, 0.72]; // along a step, clear of its two letters
const ARROW_HEAD = [2.6, 1.8]; // its length and half its width, in half-widths of a stroke

const place = ([ax, ay, dx, dy, x, y], u, v) => [x + u * ax + v * dx, y + u * ay + v * dy];
const centre = (nib) => nib.slice(4);
const radius = ([ax, ay, dx, dy]) => Math.sqrt(Math.abs(ax * dy - ay * dx));
const through = (points) => `M${points.join("L")}`;
const matrix = (frame) => `matrix(${frame.join(" ")})`;

export function outlineOf({ frame }) {
  return `${through(OUTWARD.map(([u, v]) => place(frame, u / 2, v / 2)))}Z`;
}

/** A printed entry's four corners, with some room. */
export function outlineAround(corners) {
  const [[x, y], [x1, y1], , [x3, y3]] = corners;
  const [dx, dy] = [x3 - x, y3 - y];
  const along = Math.hypot(dx, dy) / (Math.hypot(x1 - x, y1 - y) || 1);
  const steps = [(x1 - x) * along, (y1 - y) * along, dx, dy];
  return `${through(corners.map((corner, index) => place([...steps, ...corner], ...OUTWARD[index].map((sign, axis) => sign * ENTRY_ROOM[axis]))))}Z`;
}

function square(side, attributes) {
  return svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 6, ...attributes });
}

export function drawCellMark(cell, kind = "") {
  return square(0.96, { class: `cell-mark ${kind}`, transform: matrix(cell.frame) });
}

/** A frame round a word's first letter and, if its direction is given, an arrow that points that way. */
export function drawHint({ word, cell, direction }) {
  const sign = (back, onward) => direction.includes(onward) - direction.includes(back);
  const arrow = direction && drawArrow(cell, sign("left", "right"), sign("up", "down"));
  return svg("g", { "data-hint": word.key }, drawCellMark(cell, "hint"), arrow);
}

function drawArrow({ frame }, across, down) {
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  const transform = `${matrix(frame)} translate(${across * 0.48} ${down * 0.48}) rotate(${degrees})`;
  return svg("path", { class: "hint-arrow", d: "M-0.18,-0.1H0.12V-0.3L0.62,0L0.12,0.3V0.1H-0.18Z", transform });
}

/** Over a picture, only the letters that a person or a repair changed are drawn, and the unseen. */
export function drawLetters({ cells, turn, mirrored, marksDoubts }, overPicture, showsChange) {
  const isChanged = (cell) => cell.changed && showsChange(cell);
  const mark = (side, kind) => (cell) => square(side, { class: kind, transform: matrix(cell.frame) });
  const lettered = cells.filter((cell) => cell.text && (isChanged(cell) || cell.unseen || !overPicture));
  // One transform for all: with one each, the browser goes over thousands on every frame.
  const upright = new DOMMatrix().rotate(turn).scale(mirrored ? -1 : 1, 1);
  const letter = (cell) => {
    const { frame, text } = cell;
    const { x, y } = upright.transformPoint({ x: frame[4], y: frame[5] });
    const pitch = Math.min(Math.hypot(frame[0], frame[1]), Math.hypot(frame[2], frame[3]));
    return svg("text", { x, y, class: isChanged(cell) && "changed", "font-size": LETTER * pitch * text.length ** -0.45 }, text);
  };
  return [
    ...(overPicture ? lettered.map((cell) => mark(0.68, cell.unseen ? "chip unseen" : "chip")(cell)) : []),
    ...cells.filter((cell) => cell.uncertain && marksDoubts).map(mark(0.92, "doubt")),
    svg("g", { transform: upright.inverse() }, lettered.map(letter)),
  ];
}

/** Any match, lit. The server draws those that show at rest, but a board has thousands more. */
export function drawStroke(match, { nibs, color }) {
  const half = radius(nibs[0]);
  const { mode, startRing, wraps } = match.word.puzzle;
  const parts = mode === "path" ? pathParts(nibs, half, startRing) : capsuleParts(wraps ? runsOf(match.cells, nibs) : [nibs], nibs[0], half);
  return svg("g", { class: "stroke live", color, "data-word": match.word.text }, parts);
}

/** A line that wraps is cut where it leaves the grid, with a stub off each of the two edges. */
function runsOf(cells, nibs) {
  const runs = [[nibs[0]]];
  for (let index = 1; index < cells.length; index++) {
    const [from, to] = [cells[index - 1], cells[index]];
    const jump = [to.column - from.column, to.row - from.row];
    if (jump.some((step) => Math.abs(step) > 1)) {
      const [u, v] = jump.map((step) => STUB * (Math.abs(step) > 1 ? -Math.sign(step) : step));
      runs.at(-1).push([...nibs[index - 1].slice(0, 4), ...place(from.frame, u, v)]);
      runs.push([[...nibs[index].slice(0, 4), ...place(to.frame, -u, -v)]]);
    }
    runs.at(-1).push(nibs[index]);
  }
  return runs;
}

function capsuleParts(runs, start, half) {
  return [
    svg("path", { class: "capsule", d: runs.map(capsule).join(""), "stroke-width": RIM * half }),
    svg("path", { class: "capsule start", d: capsule([start]), "stroke-width": 1.6 * RIM * half }),
  ];
}

/** The outline of what an elliptical pen sweeps along a nearly straight line. */
function capsule(nibs) {
  const edge = (index, turn) => {
    const [ax, ay, dx, dy] = nibs[index];
    const [[x1, y1], [x2, y2]] = [nibs[index - 1] ?? nibs[index], nibs[index + 1] ?? nibs[index]].map(centre);
    const hand = Math.sign(ax * dy - ay * dx); // -1 in a mirrored or a right-to-left grid
    const heading = nibs.length > 1 ? Math.atan2(hand * ((y2 - y1) * ax - (x2 - x1) * ay), hand * ((x2 - x1) * dy - (y2 - y1) * dx)) : 0;
    return place(nibs[index], Math.cos(heading + turn), Math.sin(heading + turn));
  };
  const cap = (index, from) => Array.from({ length: CAP_STEPS + 1 }, (_, step) => edge(index, from + (Math.PI * step) / CAP_STEPS));
  const side = (turn) => nibs.map((_, index) => edge(index, turn));
  const quarter = Math.PI / 2;
  return `${through([...side(-quarter), ...cap(nibs.length - 1, -quarter), ...side(quarter).reverse(), ...cap(0, quarter)])}Z`;
}

function pathParts(nibs, half, startRing) {
  const points = nibs.map(centre);
  const arrows = points.slice(1).map(([x2, y2], index) => {
    const [x1, y1] = points[index];
    const length = Math.hypot(x2 - x1, y2 - y1) / half;
    const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
    const [tail, tip] = ARROW_ENDS.map((share) => share * length);
    const side = [[tail, 0.7], [tip - ARROW_HEAD[0], 0.7], [tip - ARROW_HEAD[0], ARROW_HEAD[1]]];
    const outline = [...side, [tip, 0], ...side.map(([u, v]) => [u, -v]).reverse()];
    return `${through(outline.map(([u, v]) => place([dx, dy, -dy, dx, x1, y1], u, v)))}Z`;
  });
  const [cx, cy] = points[0];
  return [
    svg("path", { class: "trail", d: through([points[0], ...points]), "stroke-width": 2 * half }),
    svg("circle", { class: "start", cx, cy, r: startRing * half, "stroke-width": 0.45 * half }),
    svg("path", { class: "arrows", d: arrows.join(""), "stroke-width": 0.3 * half }),
  ];
}
