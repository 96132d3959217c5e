// What this tab keeps through a reload, for this run of the server only.

const values = new Map(); // all that there is where a browser blocks its storage
const keyOf = (name) => `${location.pathname}${name}`;

export function remember(name, value) {
  values.set(name, value);
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The value then lasts until the next reload.
  }
}

/** Returns null for a name that has no value. */
export function recall(name) {
  try {
    return values.get(name) ?? JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}
