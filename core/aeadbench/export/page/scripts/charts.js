// SPDX-License-Identifier: GPL-3.0-or-later
// Putting charts on the page, and saving them.

import { CHARTS } from "./chart_content.js";
import { button, byId, element, fill } from "./dom.js";
import { save } from "./download.js";
import { choose, selection, togglePin } from "./selection.js";
import { hideTip, showTip } from "./tips.js";
import { counted } from "./words.js";
import { Zoom } from "./zoom.js";

// The tables follow a slider at once; the charts wait until it rests.
const REST_MS = 150;
/**
 * A saved chart is for paper, whatever the screen.
 * @type {Look}
 */
const PRINT = { width: 720, ink: "#1c2026", faint: "#59616e", line: "#e2e5ea", paper: "#ffffff" };
const EMBEDDING = { mode: "vega", renderer: "svg", actions: false, defaultStyle: false };

/** @typedef {{subject: string, key: string, zoom?: Zoom, drawn?: Embedded}} Occupant */
/** @type {Map<string, Occupant>} By the figure's id. */
const occupants = new Map();
/** @type {(() => Promise<void>)[]} */
let waiting = [];
let chartTimer = 0;

/** @param {HTMLElement} figure @returns {Look} */
function lookOf(figure) {
  const style = getComputedStyle(figure);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const [ink, faint, line, paper] = ["ink", "faint", "line", "paper"].map(colour);
  return { width: figure.clientWidth, ink, faint, line, paper };
}

/** @param {Spec} spec @param {Frame} frame @param {string} name @param {string} format */
async function saveChart(spec, frame, name, format) {
  const { view, finalize } = await vegaEmbed(element("div"), spec, EMBEDDING);
  await view.signal("frame", frame).runAsync();
  if (format === "svg")
    save(`${name}.svg`, new Blob([await view.toSVG()], { type: "image/svg+xml" }));
  else (await view.toCanvas(3)).toBlob((image) => image && save(`${name}.png`, image));
  finalize();
}

/** @param {HTMLElement} plot @param {Spec} spec @param {View} view */
async function embed(plot, spec, view) {
  /** @param {unknown} _ @param {MouseEvent} event @param {unknown} __ @param {string} text */
  const tooltip = (_, event, __, text) =>
    text ? showTip(text, plot, event.clientX, event.clientY - 6) : hideTip();
  const drawn = await vegaEmbed(plot, spec, { ...EMBEDDING, tooltip });
  drawn.view.addEventListener("click", (event, item) => {
    // A finger cannot hover.
    tooltip(null, /** @type {MouseEvent} */ (event), item, item?.tooltip);
    const name = item?.mark.name?.startsWith("legend") && item.datum.value.trimEnd();
    if (view.entries.some((entry) => entry.name === name)) togglePin(name);
  });
  return drawn;
}

/** @param {[string, string]} option */
function optionBox([name, label]) {
  const checked = selection().has(name);
  const box = element("input", { type: "checkbox", id: `option-${name}`, name, value: 1, checked });
  return element("label", {}, box, label);
}

/**
 * Clears an outdated chart at once, and leaves the drawing for later.
 * @param {string} id @param {Chart | null} chart @param {View} view @param {Platform} platform
 */
function prepareFigure(id, chart, view, platform) {
  const figure = byId(`chart-${id}`);
  const [spec, subtitle] = [chart?.spec(lookOf(figure)), [view.scenario.heading, counted(view)]];
  const subject = [...subtitle, platform.name].join();
  const key = JSON.stringify([spec, subject]);
  const occupant = occupants.get(id);
  if (occupant?.key === key && occupant.drawn) return;
  occupant?.drawn?.finalize();
  /** @type {Occupant} */
  const next = { subject, key };
  occupants.set(id, next);
  if (!chart || !spec) return figure.replaceChildren();

  const text = `${chart.title} on ${platform.title}`;
  // The old height is kept meanwhile, so that the page does not jump.
  const style = `min-height:${figure.querySelector(".plot")?.clientHeight ?? 480}px`;
  const label = `${text}. Zoom with + and -, and pan with the arrows.`;
  const plot = element("div", {
    class: "plot",
    style,
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });
  const zoom = (next.zoom = new Zoom(plot, chart.centre));
  if (occupant?.zoom && occupant.subject === subject) zoom.show(occupant.zoom.frame);
  const downloads = ["svg", "png"].map((format) => {
    const name = `${id}-${view.scenario.id}-${platform.name}`;
    const titled = () => ({ ...chart.spec(PRINT), title: { text, subtitle } });
    const attributes = {
      class: "download",
      "aria-label": `Download ${text} as ${format.toUpperCase()}`,
    };
    return button(
      format.toUpperCase(),
      () => saveChart(titled(), zoom.frame, name, format),
      attributes,
    );
  });
  figure.replaceChildren(
    element("figcaption", {}, element("h3", {}, text), element("p", {}, chart.about)),
    element(
      "div",
      { class: "tools" },
      chart.option && optionBox(chart.option),
      ...zoom.buttons(),
      ...downloads,
    ),
    plot,
  );
  waiting.push(async () => {
    const drawn = await embed(plot, spec, view);
    if (occupants.get(id) !== next) return drawn.finalize();
    [next.drawn, zoom.view, plot.style.minHeight] = [drawn, drawn.view, ""];
    zoom.show(zoom.frame);
  });
}

/** One at a time, so that a click between two gets its answer. */
async function drawWaiting() {
  const queue = waiting;
  await queue.shift()?.();
  if (queue !== waiting) return;
  if (queue.length) chartTimer = setTimeout(drawWaiting);
  else byId("charts").ariaBusy = "false";
}

/** @param {View} view */
export function drawCharts(view) {
  const chosen = view.platforms.find(({ name }) => name === selection().get("on"));
  const platform = chosen ?? view.platforms[0];
  const tabs = view.platforms.map(({ name, title }) =>
    button(title, () => choose({ on: name }), {
      id: `on ${name}`,
      "aria-pressed": `${name === platform.name}`,
    }),
  );
  fill("chart-platforms", ...(tabs.length > 1 ? tabs : []));
  const charts = Object.entries(CHARTS).map(([id, make]) => ({
    id,
    chart: make(view, platform.name),
  }));
  // Each figure's width depends on which others are there.
  for (const { id, chart } of charts) byId(`chart-${id}`).hidden = !chart;
  byId("no-charts").hidden = charts.some(({ chart }) => chart);
  clearTimeout(chartTimer);
  waiting = [];
  for (const { id, chart } of charts) prepareFigure(id, chart, view, platform);
  byId("charts").ariaBusy = "true";
  chartTimer = setTimeout(drawWaiting, REST_MS);
}
