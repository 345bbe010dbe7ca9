// SPDX-License-Identifier: GPL-3.0-or-later
// The Vega definition of a chart of stacked bars.

import { LEGEND_COLUMN, emptyChart, safeKey } from "./chart_base.js";

/** @typedef {{name: string, part: string, amount: number, tip: string}} Segment */

const PART_COLOURS =
  "#4c78a8 #f58518 #e45756 #72b7b2 #54a24b #eeca3b #b279a2 #9aa1ab #ff9da6 #9d755d";
const SHORT_NUMBER = "format(datum.value, datum.value < 10000 ? ',~r' : '~s')";

/**
 * A bar for each name, in their order.
 * @param {Look} look @param {{segments: Segment[], x: string, shares: boolean}} content
 */
export function barsSpec(look, { segments, x, shares }) {
  const names = [...new Set(segments.map(({ name }) => safeKey(name)))];
  const parts = [...new Set(segments.map(({ part }) => safeKey(part)))];
  const values = segments.map((s) => ({ ...s, key: safeKey(s.name), part: safeKey(s.part) }));
  const bar = {
    x: { scale: "x", field: "y0" },
    x2: { scale: "x", field: "y1" },
    y: { scale: "y", field: "key" },
    height: { scale: "y", band: 1 },
    fill: { scale: "part", field: "part" },
    tooltip: { field: "tip" },
    description: { field: "tip" },
  };
  const stack = {
    type: "stack",
    groupby: ["key"],
    field: "amount",
    offset: shares ? "normalize" : "zero",
  };
  const domain = "[longest[1] * frame.left, longest[1] * (frame.left + frame.size)]";
  const labels = {
    update: { text: { signal: shares ? "format(datum.value, '~%')" : SHORT_NUMBER } },
  };
  const legend = {
    fill: "part",
    orient: "bottom",
    direction: "vertical",
    symbolType: "square",
    labelLimit: 180,
  };
  const columns = Math.max(Math.floor((look.width - 150) / LEGEND_COLUMN), 1);
  return {
    ...emptyChart(look, names.length * 20),
    data: [
      {
        name: "segments",
        values,
        transform: [stack, { type: "extent", field: "y1", signal: "longest" }],
      },
    ],
    scales: [
      { name: "x", type: "linear", range: "width", zero: false, domain: { signal: domain } },
      { name: "y", type: "band", range: "height", domain: names, padding: 0.2 },
      { name: "part", type: "ordinal", domain: parts, range: PART_COLOURS.split(" ") },
    ],
    axes: [
      {
        scale: "x",
        orient: "bottom",
        title: x,
        grid: true,
        tickCount: 4,
        labelOverlap: true,
        encode: { labels },
      },
      { scale: "y", orient: "left", labelLimit: look.width * 0.38 },
    ],
    legends: parts.length > 1 ? [{ ...legend, columns }] : [],
    marks: [
      {
        type: "rect",
        name: "bars",
        clip: true,
        from: { data: "segments" },
        encode: { update: bar },
      },
    ],
  };
}
