// Builds elements. Strings always become text nodes, so nothing from a run is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

export const el = (tag, attributes, ...children) => dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS(d3.namespaces.svg, tag), attributes, children);

/** Replaces an element's children. They may be nested lists, and absent ones are skipped. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}
