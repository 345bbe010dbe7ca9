// SPDX-License-Identifier: GPL-3.0-or-later
// The pinned ciphers side by side, with ratios to the first.

import { BUILD, LANGUAGE, MEANINGS, TIMING, figureColumns, sizeColumns } from "./columns.js";
import { swatch, term } from "./columns.js";
import { button, byId, element, fill } from "./dom.js";
import { choose, pinned, togglePin } from "./selection.js";
import { drawTable } from "./table.js";
import { grouped } from "./words.js";

/** @typedef {Column<Entry> & {isCost?: boolean}} Line */

/** @param {View} view @returns {Line[]} */
function linesToCompare(view) {
  const figures = figureColumns({ ...view, baseline: null });
  const ofPlatforms = view.platforms.flatMap(({ name, title: platform }) =>
    [BUILD, LANGUAGE, ...figures, TIMING].map(({ title, digits, suffix, meaning, value }) => ({
      ...{ title, meaning, suffix, group: platform, digits: /** @type {number} */ (digits) },
      value: (/** @type {Entry} */ { picks }, pick = picks.get(name)) => pick && value(pick),
      isCost: digits != null && !suffix,
    })),
  );
  return [
    { title: "Rank", value: (entry) => entry.rank ?? "not ranked", digits: 0 },
    { title: "FOM", value: (entry) => entry.fom, digits: 2, meaning: MEANINGS.fom, isCost: true },
    { title: "Standing", value: ({ cipher }) => cipher.standing, meaning: MEANINGS.standing },
    ...sizeColumns(view.entries),
    ...ofPlatforms,
  ];
}

/** @param {Entry} entry @param {Entry} first @returns {Column<Line>[]} */
function comparedColumns(entry, first) {
  /** @param {Line} line */
  function factor({ value, isCost }) {
    const [own, base] = [value(entry), value(first)];
    return isCost && entry !== first && own != null && base ? Number(own) / Number(base) : null;
  }
  /** @param {Line} line */
  function tinted(line, times = factor(line)) {
    if (times === null) return new Text();
    const gain = line.title.includes("battery") ? times - 1 : 1 - times;
    const tint = gain > 0.005 ? "better" : gain < -0.005 && "worse";
    return element("span", { class: tint }, `${grouped(times, 2)}×`);
  }
  const group = entry.name;
  const digits = (/** @type {Line} */ line) => Number(line.digits ?? 0);
  return [
    { title: "Value", group, value: (line) => line.value(entry), digits },
    { title: "Ratio", group, value: factor, digits: 2, suffix: "×", node: tinted },
  ];
}

/** @param {View} view */
export function drawComparison(view) {
  const names = pinned();
  const entries = names.flatMap((pin) => view.entries.filter(({ name }) => name === pin));
  const chips = names.map((name) => {
    const chip = button(name, () => togglePin(name), {
      class: "chip",
      "aria-label": `Unpin ${name}`,
    });
    const entry = entries.find((entry) => entry.name === name);
    if (entry) chip.prepend(swatch(entry.cipher));
    else chip.append(" (not in this ranking)");
    return chip;
  });
  fill("pins", ...chips, names.length > 1 && button("Unpin all", () => choose({ pin: null })));
  byId("to-comparison").hidden = entries.length < 2;
  byId("to-comparison").textContent = `Compare ${entries.length}`;
  if (entries.length < 2) {
    const hint = `Pin ${entries.length ? "one more name" : "two or more names"} in the ranking`;
    return fill("comparison-body", element("p", {}, `${hint} to see them side by side.`));
  }
  const label = (/** @type {Line} */ line) =>
    (line.group ? `${line.group}: ${line.title}` : line.title) +
    (line.suffix ? ` (${line.suffix})` : "");
  /** @type {Column<Line>} */
  const figure = {
    title: "Figure",
    value: label,
    node: (line) => (line.meaning ? term(label(line), line.meaning) : new Text(label(line))),
    className: "name",
  };
  const reasons = entries.flatMap((e) =>
    e.reason ? [`${e.name} is not ranked: ${e.reason}.`] : [],
  );
  const table = {
    id: "comparison",
    title: `Comparison in ${view.scenario.heading}`,
    columns: [figure, ...entries.flatMap((entry) => comparedColumns(entry, entries[0]))],
    rows: linesToCompare(view).filter(({ value }) => entries.some((entry) => value(entry) != null)),
    notes: [`Ratios are to ${entries[0].name}, which was pinned first.`, ...reasons],
  };
  fill("comparison-body", drawTable(table, view));
}
