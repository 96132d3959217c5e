// Element builders. Strings become text nodes, so a user's words are never parsed as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** For SVG that the server wrote, in which it has escaped all text. */
export function svgFrom(markup, attributes) {
  return Object.assign(svg("g", attributes), { innerHTML: markup });
}

export function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
