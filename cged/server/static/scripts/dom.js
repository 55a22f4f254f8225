export const $ = (id) => document.getElementById(id);

/** Builds an element. Strings become text nodes, so users' text is never read as markup. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

/** Replaces a node's children, skipping those that are false, null or empty. */
export function fill(node, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

export function button(text, onclick, { key, ...attributes } = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text, key && el("kbd", {}, key));
}

/** The text at the same length, without the controls that would reorder or hide what is shown. */
export function visible(text) {
  return text
    .replace(/\r(?!\n)|[\v\f\x85]/g, "\n")
    .replace(/[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\ufffd");
}
