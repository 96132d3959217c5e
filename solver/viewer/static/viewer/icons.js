import { html, svg } from "./dom.js";

const OUTLINES = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  close: "M5 5l10 10M15 5L5 15",
  pencil: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H9",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h3",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  crop: "M6 2v12h12M2 6h12v12",
  turn: "M16.5 10A6.5 6.5 0 1114 4.9L16.5 7M16.5 3v4h-4",
  left: "M12 4l-6 6 6 6",
  right: "M8 4l6 6-6 6",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: OUTLINES[name] }));
}

export function iconButton(name, label, onclick) {
  return html("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon(name));
}
