// Calls to the server. Each answers with the editor's whole state, or fails with a sentence.

const UNREACHABLE = "The glyph-photo server does not answer. Check that it still runs, and that you are on its network.";
const LETTER_LANDS = /-(US|CA|MX|PH|CL|CO|VE)\b/i;

export class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new ServerError(UNREACHABLE);
  });
  if (!response.ok) throw new ServerError(await response.text(), response.status);
  return response;
}

export async function get(name) {
  return (await request(`api/${name}`)).json();
}

export async function post(name, fields = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  return (await request(`api/${name}`, options)).json();
}

/** Unlike fetch, XMLHttpRequest tells how much of a body has gone. An abort resolves to null. */
export function upload(name, file, fields, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", `api/${name}?${new URLSearchParams({ name: file.name, ...fields })}`);
    call.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    call.onabort = () => resolve(null);
    call.onerror = () => reject(new ServerError(`${file.name} could not be sent. Check that it is a file, and that the server still runs.`));
    call.onload = () => (call.status === 200 ? resolve(JSON.parse(call.responseText)) : reject(new ServerError(call.responseText, call.status)));
    signal.addEventListener("abort", () => call.abort());
    call.send(file);
  });
}

/** Fetches first, so that a failure shows as a message and not as a broken download. Resolves to any notice. */
export async function download(kind, puzzle = 0) {
  const paper = LETTER_LANDS.test(navigator.language) ? "letter" : "a4";
  const response = await request(`download/${kind}?paper=${paper}&puzzle=${puzzle}`);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return decodeURIComponent(response.headers.get("X-Notice"));
}
