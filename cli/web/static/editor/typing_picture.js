import { html } from "../viewer/dom.js";
import { iconButton } from "../viewer/icons.js";
import { Stage } from "../viewer/stage.js";

const ZOOM_STEP = 1.5;

/** The picture that could not be read, beside the squares into which it is copied. */
export class TypingPicture {
  #stage = new Stage();
  #image = html("img", { alt: "The picture to copy", draggable: "false" });
  element = html(
    "div",
    { class: "typing-picture" },
    this.#stage.element,
    html(
      "div",
      { class: "zoom" },
      iconButton("minus", "Zoom out", () => this.#stage.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => this.#stage.zoomBy(ZOOM_STEP)),
    ),
  );

  constructor() {
    this.#stage.sheet.append(this.#image);
  }

  /** `source` has the `picture`, its `size` and its `turn`, or is null. */
  show(source) {
    this.element.hidden = !source;
    if (!source) return;
    this.#image.src = source.picture;
    this.#stage.show(source.size, source.turn);
    // On a phone a whole page is too small to read, so its middle fills the width.
    const [width, height] = source.size;
    this.#stage.zoomTo({ x: 0, y: height / 2, width, height: 1 });
  }
}
