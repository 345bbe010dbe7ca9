// SPDX-License-Identifier: GPL-3.0-or-later
// Making elements. Text reaches the page as text nodes alone, so none is read as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An attribute that is false or missing is left out, and a function listens for its event.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, Cell | boolean | EventListener>} attributes
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null && value !== false) node.setAttribute(name, String(value));
  }
  node.append(...children.flatMap((child) => child || []));
  return node;
}

/**
 * An `id` lets the keyboard's focus survive a redraw.
 * @param {string} label @param {EventListener} click @param {Record<string, Cell>} attributes
 */
export function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

/** @param {string} id @param {(Node | string | false | null | undefined)[]} children */
export function fill(id, ...children) {
  byId(id).replaceChildren(...children.flatMap((child) => child || []));
}
