// SPDX-License-Identifier: GPL-3.0-or-later
// Zooming and panning a chart, by buttons, keys, the wheel and dragging.

import { WHOLE_FRAME } from "./chart_base.js";
import { button } from "./dom.js";

const STEP = 1.6;
const SMALLEST = 1 / 200;

export class Zoom {
  frame = WHOLE_FRAME;
  /** @type {VegaView | null} */
  view = null;

  /** @param {HTMLElement} plot @param {[number, number]} centre */
  constructor(plot, centre) {
    this.plot = plot;
    this.centre = centre;
    plot.onkeydown = (event) => this.onKey(event);
    plot.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    plot.onpointerdown = (start) => {
      let last = this.fractionsAt(start);
      plot.onpointermove = (event) => {
        if (!event.buttons) return;
        const next = this.fractionsAt(event);
        this.pan(last[0] - next[0], last[1] - next[1]);
        last = next;
      };
    };
    plot.onpointerup = plot.onpointerleave = () => (plot.onpointermove = null);
  }

  buttons() {
    return [
      button("+", () => this.scale(1 / STEP), { "aria-label": "Zoom in" }),
      button("−", () => this.scale(STEP), { "aria-label": "Zoom out" }),
      button("Reset", () => this.show(WHOLE_FRAME), { "aria-label": "Reset the zoom" }),
    ];
  }

  /** @param {Frame} frame */
  show({ left, bottom, size }) {
    const within = (/** @type {number} */ start) => Math.max(Math.min(start, 1 - size), 0);
    this.frame = { left: within(left), bottom: within(bottom), size };
    // A finger scrolls the page, until there is something to pan.
    this.plot.classList.toggle("zoomed", size < 1);
    this.view?.signal("frame", this.frame).runAsync();
  }

  /** @param {number} factor */
  scale(factor, [x, y] = this.centre) {
    const { left, bottom, size: old } = this.frame;
    const size = Math.max(Math.min(old * factor, 1), SMALLEST);
    this.show({ left: left + x * (old - size), bottom: bottom + y * (old - size), size });
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    const { left, bottom, size } = this.frame;
    if (size < 1) this.show({ left: left + x * size, bottom: bottom + y * size, size });
  }

  /** @param {MouseEvent} event @returns {[number, number]} */
  fractionsAt({ clientX, clientY }) {
    if (!this.view) return this.centre;
    const box = this.plot.getBoundingClientRect();
    const [left, top] = this.view.origin();
    const x = (clientX - box.left - left) / this.view.signal("width");
    return [x, 1 - (clientY - box.top - top) / this.view.signal("height")];
  }

  /**
   * The wheel alone scrolls the page. A pinch on a touchpad comes with Ctrl.
   * @param {WheelEvent} event
   */
  onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.scale(STEP ** Math.max(Math.min(event.deltaY / 100, 1), -1), this.fractionsAt(event));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const pan = (x = 0, y = 0) => (this.frame.size < 1 ? () => this.pan(x, y) : undefined);
    const action = {
      "+": () => this.scale(1 / STEP),
      "-": () => this.scale(STEP),
      0: () => this.show(WHOLE_FRAME),
      ArrowLeft: pan(-0.2, 0),
      ArrowRight: pan(0.2, 0),
      ArrowDown: pan(0, -0.2),
      ArrowUp: pan(0, 0.2),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
