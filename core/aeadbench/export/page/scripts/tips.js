// SPDX-License-Identifier: GPL-3.0-or-later
// The bubble that explains a term or a point of a chart, on hover, on focus or on a tap.

import { byId } from "./dom.js";

const MARGIN = 8;

/** @param {string} text @param {Element} over @param {number} x @param {number} y */
export function showTip(text, over, x, y) {
  const tip = byId("tip");
  // A dialog covers everything outside itself.
  (over.closest("dialog") ?? document.body).append(tip);
  Object.assign(tip, { textContent: text, hidden: false }).style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const right = document.documentElement.clientWidth - width - MARGIN;
  tip.style.left = `${Math.max(Math.min(x - width / 2, right), MARGIN)}px`;
  tip.style.top = `${y - height - MARGIN > 0 ? y - height - MARGIN : y + 4 * MARGIN}px`;
}

export function hideTip() {
  byId("tip").hidden = true;
}

/** Any element with `data-tip` gets one. */
export function startTips() {
  /** @param {Event} event */
  function follow({ target }) {
    if (!(target instanceof Element) || target.closest(".plot svg")) return;
    const term = target.closest("[data-tip]");
    if (!term) return hideTip();
    const { left, width, top } = term.getBoundingClientRect();
    showTip(term.getAttribute("data-tip") ?? "", term, left + width / 2, top);
  }
  for (const type of ["pointerover", "focusin"]) addEventListener(type, follow);
  addEventListener("scroll", hideTip, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
}
