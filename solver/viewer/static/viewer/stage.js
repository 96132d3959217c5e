import { html } from "./dom.js";

const MAX_ZOOM = 16;
const FILL = 0.92; // of the box, by a rectangle that is zoomed to
const DRAG_THRESHOLD = 5; // screen pixels

/** A sheet in document units, turned upright, fitted to its box, zoomed and panned. */
export class Stage {
  mayZoom = true;
  mirrored = false; // flipped from left to right before it is turned
  #size = [1, 1];
  #turn = 0;
  #zoom = 1;
  #largestFit = Infinity;
  #scale = 1;
  #fingers = null; // their distance and their middle, during a pinch
  #focus = null; // the rectangle that was zoomed to, which stays in view until a person zooms

  constructor() {
    this.sheet = html("div", { class: "sheet" });
    this.canvas = html("div", { class: "canvas" }, this.sheet);
    this.element = html("div", { class: "viewport" }, this.canvas);
    new ResizeObserver(() => (this.#focus ? this.zoomTo(this.#focus) : this.#layOut())).observe(this.element, { box: "border-box" });
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.element.addEventListener("pointerdown", (event) => this.#drag(event));
    for (const type of ["touchstart", "touchmove"]) this.element.addEventListener(type, (event) => this.#pinch(event), { passive: false });
  }

  /** `turn` is in degrees clockwise; `largestFit` in screen pixels a document unit. */
  show(size, turn, largestFit = Infinity) {
    this.#size = size;
    this.#turn = turn;
    this.#largestFit = largestFit;
    this.#layOut();
  }

  /** Screen pixels a document unit. */
  get scale() {
    return this.#scale;
  }

  get turn() {
    return this.#turn;
  }

  get isZoomed() {
    return this.#zoom > 1;
  }

  /** Fills the box with a rectangle of the document. */
  zoomTo({ x, y, width, height }) {
    if (!this.element.offsetWidth) return; // it is hidden
    this.fit();
    const sides = this.#turn % 180 ? [height, width] : [width, height];
    const { clientWidth, clientHeight } = this.element;
    this.zoomBy((FILL * Math.min(clientWidth / sides[0], clientHeight / sides[1])) / this.#scale);
    const middle = new DOMMatrix(this.sheet.style.transform).transformPoint({ x: (x + width / 2) * this.#scale, y: (y + height / 2) * this.#scale });
    const [canvas, box] = [this.canvas, this.element].map((element) => element.getBoundingClientRect());
    this.element.scrollBy(canvas.x + middle.x - box.x - clientWidth / 2, canvas.y + middle.y - box.y - clientHeight / 2);
    this.#focus = { x, y, width, height };
  }

  fit() {
    this.#zoom = 1;
    this.#focus = null;
    this.#layOut();
  }

  /** Zooms, keeping still what lies under a point of the screen: the middle by default. */
  zoomBy(factor, around) {
    const box = this.element.getBoundingClientRect();
    const { clientX, clientY } = around ?? { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    this.#focus = null;
    const before = this.canvas.getBoundingClientRect();
    this.#zoom = Math.min(MAX_ZOOM, Math.max(1, this.#zoom * factor));
    this.#layOut();
    const after = this.canvas.getBoundingClientRect();
    const grown = after.width / before.width;
    this.element.scrollBy(
      after.x + (clientX - before.x) * grown - clientX,
      after.y + (clientY - before.y) * grown - clientY,
    );
  }

  /** The point of the document under a pointer event. */
  pointAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const onSheet = new DOMMatrix(this.sheet.style.transform)
      .inverse()
      .transformPoint({ x: clientX - box.x, y: clientY - box.y });
    return [onSheet.x / this.#scale, onSheet.y / this.#scale];
  }

  #layOut() {
    const padding = 2 * parseFloat(getComputedStyle(this.element).paddingLeft) + 1;
    const room = [this.element.offsetWidth - padding, this.element.offsetHeight - padding];
    if (!(room[0] > 0 && room[1] > 0)) return;
    const shown = this.#turn % 180 ? [...this.#size].reverse() : this.#size;
    this.#scale = this.#zoom * Math.min(room[0] / shown[0], room[1] / shown[1], this.#largestFit);
    const [width, height] = this.#size.map((length) => length * this.#scale);
    const [boxWidth, boxHeight] = shown.map((length) => length * this.#scale);
    Object.assign(this.canvas.style, { width: `${boxWidth}px`, height: `${boxHeight}px` });
    Object.assign(this.sheet.style, {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${boxWidth / 2}px, ${boxHeight / 2}px) rotate(${this.#turn}deg) scaleX(${this.mirrored ? -1 : 1}) translate(${-width / 2}px, ${-height / 2}px)`,
    });
  }

  #wheel(event) {
    if (!(event.ctrlKey || event.metaKey) || !this.mayZoom) return; // a trackpad's pinch arrives as Ctrl+wheel
    event.preventDefault();
    this.zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), event);
  }

  // The browser's own pinch would enlarge the buttons and the list too.
  #pinch(event) {
    const [a, b] = event.touches;
    const before = event.type === "touchmove" && this.#fingers;
    this.#fingers = b && { apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    if (!b || !event.cancelable || !this.mayZoom) return;
    event.preventDefault();
    if (!before) return;
    this.element.scrollBy(before.clientX - this.#fingers.clientX, before.clientY - this.#fingers.clientY);
    this.zoomBy(this.#fingers.apart / before.apart, this.#fingers);
  }

  // Fingers scroll by themselves; a mouse needs help.
  #drag(start) {
    if (start.pointerType !== "mouse" || start.button !== 0 || this.#zoom === 1) return;
    if (!this.canvas.contains(start.target)) return;
    const { scrollLeft, scrollTop } = this.element;
    const done = new AbortController();
    const move = (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      // Capturing sends the click that ends the drag to the box rather than to a cell.
      if (Math.hypot(dx, dy) > DRAG_THRESHOLD) this.element.setPointerCapture(event.pointerId);
      if (this.element.hasPointerCapture(event.pointerId)) this.element.scrollTo(scrollLeft - dx, scrollTop - dy);
    };
    addEventListener("pointermove", move, { signal: done.signal });
    addEventListener("pointerup", () => done.abort(), { signal: done.signal });
  }
}
