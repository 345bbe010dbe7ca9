// SPDX-License-Identifier: GPL-3.0-or-later
// The bubble that explains a term or a point of a chart, on hover, on focus or on a tap.

import { byId } from "./dom.js";

const MARGIN = 8;
/** @type {{over: Element, box: DOMRect} | null} What the bubble is about, and where that was. */
let anchor = null;

/** @param {string} text @param {Element} over @param {number} x @param {number} y */
export function showTip(text, over, x, y) {
  const tip = byId("tip");
  anchor = { over, box: over.getBoundingClientRect() };
  // A dialog covers everything outside itself.
  (over.closest("dialog") ?? document.body).append(tip);
  Object.assign(tip, { textContent: text, hidden: false }).style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const right = document.documentElement.clientWidth - width - MARGIN;
  tip.style.left = `${Math.max(Math.min(x - width / 2, right), MARGIN)}px`;
  tip.style.top = `${y - height - MARGIN > 0 ? y - height - MARGIN : y + 4 * MARGIN}px`;
}

export function hideTip() {
  anchor = null;
  byId("tip").hidden = true;
}

/** Any element with `data-tip` gets one. */
export function startTips() {
  /** @param {{target: EventTarget | null}} event */
  function follow({ target }) {
    if (!(target instanceof Element) || target.closest(".plot svg")) return;
    const term = target.closest("[data-tip]");
    if (!term) return hideTip();
    const { left, width, top } = term.getBoundingClientRect();
    showTip(term.getAttribute("data-tip") ?? "", term, left + width / 2, top);
  }
  for (const type of ["pointerover", "focusin"]) addEventListener(type, follow);
  /** A term that the keyboard scrolls into sight keeps its bubble. */
  function onScroll() {
    if (!anchor) return;
    const { over, box } = anchor;
    const { x, y } = over.getBoundingClientRect();
    if (over.matches("[data-tip]:focus-visible") && y > 0 && y < innerHeight)
      follow({ target: over });
    else if (x !== box.x || y !== box.y) hideTip();
  }
  addEventListener("scroll", onScroll, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
}
