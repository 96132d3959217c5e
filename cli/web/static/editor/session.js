import * as api from "./api.js";
import { complain, tell } from "./toast.js";

const POLL_MS = 150;
const STALE = 409;
// These mean something else once another browser has changed the puzzle.
const ON_WHAT_IS_SEEN = new Set(["edit", "undo", "redo", "read", "reread", "remove", "discard"]);

/** This browser's talk with the server: one call at a time, in order, with progress and Cancel. */
export class Session {
  state = null;
  #queue = Promise.resolve();
  #progress = document.querySelector("#progress");
  #sending = null;
  #onState;

  /** `onState(state, previous)` hears each answer. */
  constructor(onState) {
    this.#onState = onState;
    this.#progress.querySelector("button").addEventListener("click", () => this.#cancel());
  }

  refresh() {
    return this.#enqueue(() => api.get("state"));
  }

  /** Shows only what has changed meanwhile, so as not to rebuild a control under the pointer. */
  async catchUp() {
    await this.#queue;
    if (this.state) this.#enqueue(() => api.get("state").then((answer) => (answer.revision === this.state.revision ? null : answer)), () => {});
  }

  /** Resolves to whether the server accepted it. `onRefusal` takes the sentence if it did not. */
  send(name, fields, onRefusal) {
    return this.#enqueue(() => api.post(name, { ...fields, revision: ON_WHAT_IS_SEEN.has(name) ? this.state.revision : null }), onRefusal);
  }

  edit(puzzle, change) {
    return this.send("edit", { puzzle: puzzle.index, ...change });
  }

  upload(name, file, fields = {}) {
    const { largestUpload } = this.state;
    if (file.size > largestUpload) return complain(`${file.name} is over ${largestUpload / 1e6} MB. Use a smaller copy.`);
    const onProgress = (done) => this.#showProgress(`Sending ${file.name}…`, done);
    this.#enqueue(async () => {
      this.#sending = new AbortController();
      onProgress(0);
      return (await api.upload(name, file, fields, onProgress, this.#sending.signal)) ?? api.post("stop");
    });
  }

  download(kind, puzzle) {
    this.#queue.then(() => api.download(kind, puzzle)).then((notice) => notice && tell(notice)).catch((error) => complain(error.message));
  }

  // Past the queue, which is waiting for the very reading that is to end.
  #cancel() {
    this.#sending?.abort();
    api.post("stop").catch((error) => complain(error.message));
  }

  #enqueue(call, onRefusal = complain) {
    this.#queue = this.#queue.then(async () => {
      try {
        let answer = await call();
        if (!answer) return true;
        while (answer.reading) {
          this.#showProgress(answer.reading);
          await new Promise((resolve) => setTimeout(resolve, POLL_MS));
          answer = await api.get("state");
        }
        const previous = this.state;
        this.state = answer;
        this.#showProgress(null);
        this.#onState(answer, previous);
        return true;
      } catch (error) {
        this.#showProgress(null);
        if (error.status === STALE) this.refresh().then(() => onRefusal(error.message));
        else onRefusal(error.message);
        return false;
      }
    });
    return this.#queue;
  }

  #showProgress(message, done) {
    const [text, bar] = this.#progress.children;
    if (!message && this.#progress.hidden) return;
    this.#progress.hidden = !message;
    document.body.classList.toggle("busy", Boolean(message));
    for (const part of document.querySelectorAll(".viewer, .screen, .banner, #tools, #book, #toast")) part.inert = Boolean(message);
    if (text.textContent !== message) text.textContent = message;
    if (done === undefined) bar.removeAttribute("value");
    else bar.value = done;
  }
}
