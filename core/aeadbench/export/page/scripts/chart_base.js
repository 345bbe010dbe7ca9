// SPDX-License-Identifier: GPL-3.0-or-later
// What the charts' Vega definitions share. In each, the signal `frame` is the zoom.

export const WHOLE_FRAME = { left: 0, bottom: 0, size: 1 };
export const LEGEND_COLUMN = 170;

/**
 * Never a bare word: Vega takes one such as "constructor" for a property of its objects.
 * @param {string} name
 */
export const safeKey = (name) => `${name} `;

/** @param {Look} look @param {number} height @returns {Spec} */
export function emptyChart({ width, ink, faint, line, paper }, height) {
  const text = { labelColor: ink, titleColor: faint, labelFontSize: 12, titleFontSize: 12 };
  const guide = { ...text, titleFontWeight: "normal" };
  return {
    width,
    height,
    padding: 6,
    autosize: { type: "fit-x", contains: "padding" },
    background: paper,
    config: {
      font: "system-ui, Helvetica, Arial, sans-serif",
      title: {
        anchor: "start",
        color: ink,
        subtitleColor: faint,
        frame: "bounds",
        limit: width - 12,
      },
      axis: { ...guide, gridColor: line, domainColor: line, ticks: false, labelPadding: 6 },
      legend: { ...guide, labelLimit: LEGEND_COLUMN - 25, symbolLimit: 60, rowPadding: 5 },
    },
    signals: [{ name: "frame", value: WHOLE_FRAME }],
  };
}
