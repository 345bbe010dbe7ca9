// SPDX-License-Identifier: GPL-3.0-or-later
// The Vega definition of a chart of points, with their names beside some.

import { LEGEND_COLUMN, emptyChart, safeKey } from "./chart_base.js";

/**
 * @typedef {{x: number, y: number}} Place
 * @typedef {Place & {name: string, colour: string, tip: string, strong: boolean, shape?: string,
 *   label?: string}} Point
 */

const SHAPES = { C: "circle", "C++": "triangle-up", asm: "square" };

/**
 * With a margin for labels.
 * @param {"x" | "y"} name @param {Point[]} points @param {number[]} margins
 */
function logScale(name, points, [before, after]) {
  const values = points.map((point) => point[name]).sort((a, b) => a - b);
  const span = Math.max(values[values.length - 1] / values[0], 1.5);
  const [low, factor] = [values[0] / span ** before, span ** (1 + before + after)];
  const [start, range] = name === "x" ? ["frame.left", "width"] : ["frame.bottom", "height"];
  const ends = [start, `${start} + frame.size`].map((at) => `${low} * pow(${factor}, ${at})`);
  return { name, type: "log", range, domain: { signal: `[${ends}]` } };
}

/**
 * Each label takes the first free place around its point.
 * @param {Look} look @param {string[]} anchor
 */
function labelMarks({ ink, paper }, anchor) {
  const offsets = [2, 9, 18, 28];
  const placed = {
    type: "label",
    // Vega places the labels anew only when a parameter changes, so this one follows the zoom.
    size: { signal: "frame && [width, height]" },
    anchor: offsets.flatMap(() => anchor),
    offset: offsets.flatMap((offset) => anchor.map(() => offset)),
  };
  const font = { fontSize: { value: 11 }, fontWeight: { value: 600 } };
  const copied = ["x", "y", "text", "align", "baseline", "opacity"].map((field) => [
    field,
    { field },
  ]);
  const halo = {
    stroke: { value: paper },
    strokeWidth: { value: 3 },
    strokeJoin: { value: "round" },
  };
  const text = { type: "text", interactive: false, clip: true };
  const label = { ...font, text: { field: "datum.label" }, fill: { value: ink } };
  const behind = { ...font, ...halo, ...Object.fromEntries(copied) };
  const pointer = {
    ...Object.fromEntries(copied),
    x2: { field: "datum.x" },
    y2: { field: "datum.y" },
    stroke: { field: "datum.stroke" },
  };
  return [
    {
      ...text,
      name: "labels",
      zindex: 2,
      from: { data: "rings" },
      encode: { update: label },
      transform: [placed],
    },
    { ...text, zindex: 1, aria: false, from: { data: "labels" }, encode: { update: behind } },
    { ...text, type: "rule", aria: false, from: { data: "labels" }, encode: { update: pointer } },
  ];
}

/**
 * Points on logarithmic axes: with a Pareto front, or else with a line through each name's points.
 * @param {Look} look @param {{points: Point[], front?: Place[], x: string, y: string}} content
 */
export function pointsSpec(look, { points, front, x, y }) {
  const base = emptyChart(look, Math.round(Math.min(Math.max(look.width * 0.62, 320), 440)));
  const colours = new Map(points.map(({ name, colour }) => [safeKey(name), colour]));
  const shapes = Object.entries(SHAPES).filter(([name]) => points.some((p) => p.shape === name));
  const at = { x: { scale: "x", field: "x" }, y: { scale: "y", field: "y" } };
  const colour = { scale: "colour", field: "key" };
  const opacity = {
    signal: "hovered ? (datum.key === hovered ? 1 : 0.12) : datum.strong ? 1 : 0.45",
  };
  const shape = front ? { shape: { scale: "shape", field: "shape" } } : {};
  const dot = {
    ...at,
    ...shape,
    opacity,
    fill: colour,
    size: { signal: "datum.strong ? 60 : 32" },
  };
  const ring = { ...at, size: { value: front ? 190 : 60 }, stroke: colour };
  const step = { ...at, interpolate: { value: "step-after" }, stroke: { value: look.faint } };
  const curve = {
    ...at,
    opacity,
    stroke: colour,
    strokeWidth: { signal: "datum.strong ? 2.2 : 1.2" },
  };
  const curves = {
    type: "group",
    clip: true,
    from: { facet: { name: "curve", data: "points", groupby: "key" } },
    marks: [{ type: "line", from: { data: "curve" }, aria: false, encode: { update: curve } }],
  };
  const axis = {
    grid: true,
    tickCount: 8,
    labelOverlap: "greedy",
    labelSeparation: 8,
    format: "~s",
  };
  const inSight = "datum.label && inrange(datum.x, domain('x')) && inrange(datum.y, domain('y'))";
  const entry = { name: "legend", interactive: true, update: { cursor: { value: "pointer" } } };
  const hovering = [
    { events: "@dots:pointerover", update: "datum.key" },
    { events: "@legend:pointerover", update: "datum.value" },
    { events: "pointerout", update: "null" },
  ];
  const above = { orient: "top", direction: "horizontal", offset: 4 };
  const keys = [
    { ...above, shape: "shape", symbolFillColor: look.faint, symbolStrokeWidth: 0 },
    { ...above, stroke: "front", symbolType: "stroke" },
  ];
  const around = [
    "left",
    "bottom",
    "right",
    "top",
    "bottom-left",
    "bottom-right",
    "top-right",
    "top-left",
  ];
  return {
    ...base,
    signals: [...base.signals, { name: "hovered", value: null, on: hovering }],
    data: [
      { name: "points", values: points.map((point) => ({ ...point, key: safeKey(point.name) })) },
      { name: "front", values: (front ?? []).map(({ x, y }) => ({ x, y })) },
      { name: "named", source: "points", transform: [{ type: "filter", expr: inSight }] },
    ],
    scales: [
      logScale(
        "x",
        points,
        front ? [70 / look.width + 0.05, 0.05] : [0.04, 135 / Math.max(look.width - 205, 100)],
      ),
      logScale("y", points, [0.08, 0.05]),
      {
        name: "colour",
        type: "ordinal",
        domain: [...colours.keys()],
        range: [...colours.values()],
      },
      {
        name: "shape",
        type: "ordinal",
        domain: shapes.map(([name]) => name),
        range: shapes.map(([, s]) => s),
      },
      { name: "front", type: "ordinal", domain: ["Pareto front"], range: [look.faint] },
    ],
    axes: [
      { ...axis, scale: "x", orient: "bottom", title: x },
      { ...axis, scale: "y", orient: "left", title: y, minExtent: 36 },
    ],
    legends: [
      ...(front ? keys : []),
      {
        fill: "colour",
        orient: "bottom",
        direction: "vertical",
        columns: Math.max(Math.floor((look.width - 30) / LEGEND_COLUMN), 2),
        labelLimit: Math.min((look.width - 110) / 2, LEGEND_COLUMN - 25),
        encode: { labels: entry, symbols: { ...entry, name: "legend-symbol" } },
      },
    ],
    marks: [
      front
        ? {
            type: "line",
            clip: true,
            aria: false,
            from: { data: "front" },
            encode: { update: step },
          }
        : curves,
      {
        type: "symbol",
        name: "dots",
        clip: true,
        from: { data: "points" },
        encode: { update: { ...dot, tooltip: { field: "tip" }, description: { field: "tip" } } },
      },
      {
        type: "symbol",
        name: "rings",
        interactive: false,
        aria: false,
        clip: true,
        from: { data: "named" },
        encode: { update: ring },
      },
      ...labelMarks(look, front ? around : ["right", "top-right", "bottom-right"]),
    ],
  };
}
