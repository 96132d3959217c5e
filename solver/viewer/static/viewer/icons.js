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
  camera: "M2.5 6.5h3L7 4h6l1.5 2.5h3V16h-15zM10 8.2a2.8 2.8 0 100 5.6 2.8 2.8 0 000-5.6",
  picture: "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4",
  corners: "M4 4h.1M16 4h.1M16 16h.1M4 16h.1M7.5 4h5M16 7.5v5M7.5 16h5M4 7.5v5",
  grid: "M3 3h14v14H3zM7.7 3v14M12.3 3v14M3 7.7h14M3 12.3h14",
  sliders: "M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 100 4 2 2 0 000-4M8 12a2 2 0 100 4 2 2 0 000-4",
  bin: "M3.5 6h13M8 6V3.5h4V6M5.2 6l.8 11h8l.8-11M8.5 9.5v4M11.5 9.5v4",
  tick: "M4 10.5l4 4 8-9",
  right: "M8 4l6 6-6 6",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: OUTLINES[name] }));
}

export function iconButton(name, label, onclick) {
  return html("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon(name));
}
