// SPDX-License-Identifier: GPL-3.0-or-later
// A table that sorts, explains its columns and can be downloaded.

import { data } from "./data.js";
import { button, element } from "./dom.js";
import { asCsv, asLatex, headingGroups, save, shownCell } from "./download.js";
import { commandFor } from "./question.js";
import { choose, selection } from "./selection.js";
import { counted, grouped } from "./words.js";

// Drawing more rows than these would slow every control down, so the rest wait to be asked for.
const FIRST_ROWS = 100;
const collator = new Intl.Collator("en", { numeric: true });
/** @param {Cell} cell */
const isEmpty = (cell) => cell == null || cell === "";
/** @template R @param {Column<R>} column */
const keyOf = ({ group, title }) => (group ? `${group} ${title}` : title);

// A table that fits keeps its header at the top of the window. A wider one scrolls by itself.
const fitting = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const wide = (target.firstElementChild?.clientWidth ?? 0) > target.clientWidth + 1;
    if (!target.isConnected) fitting.unobserve(target);
    else requestAnimationFrame(() => target.classList.toggle("fits", !wide));
  }
});

/**
 * @template R @param {Table<R>} table
 * @param {string} order A column's key, after "-" if descending.
 */
function sortedRows({ columns, rows }, order) {
  const column = columns.find((column) => [keyOf(column), `-${keyOf(column)}`].includes(order));
  if (!column) return rows;
  const sign = order === keyOf(column) ? 1 : -1;
  return [...rows].sort((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (isEmpty(a) || isEmpty(b)) return Number(isEmpty(a)) - Number(isEmpty(b));
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(`${a}`, `${b}`));
  });
}

/** @template R @param {Table<R>} table @param {string} order @param {string[]} classes */
function tableHead({ id, columns }, order, classes) {
  const titles = columns.map((column, at) => {
    const key = keyOf(column);
    const sort = order === key ? "ascending" : order === `-${key}` && "descending";
    const next = () => choose({ [`sort-${id}`]: sort ? (order === key ? `-${key}` : null) : key });
    const title = button(column.title, next, { id: `${id} ${key}`, "data-tip": column.meaning });
    return element("th", { class: classes[at], scope: "col", "aria-sort": sort }, title);
  });
  const groups = headingGroups(columns).flatMap((group) => {
    const text = group[0].group;
    // Cells of their own let a narrow screen hide single columns.
    if (!text) return group.map((column) => element("td", { class: column.className }));
    return [element("th", { class: "group", colspan: group.length, scope: "colgroup" }, text)];
  });
  const above = columns.some(({ group }) => group) && element("tr", {}, ...groups);
  return element("thead", {}, above, element("tr", {}, ...titles));
}

/** @template R @param {Table<R>} table @param {R} row @param {string[]} classes */
function tableRow({ columns, opens }, row, classes) {
  const cells = columns.map((column, at) => {
    const content = column.node?.(row) ?? shownCell(column, row);
    const isName = column.className === "name";
    return element(isName ? "th" : "td", { class: classes[at], scope: isName && "row" }, content);
  });
  /** @param {Event} event */
  const open = ({ target }) => {
    const isControl = target instanceof Element && target.closest("button, label, [data-tip]");
    if (opens && !isControl && getSelection()?.isCollapsed) choose({ open: opens(row) });
  };
  return element("tr", opens ? { click: open, class: "opens" } : {}, ...cells);
}

/** @template R @param {Table<R>} table @param {Ranking} ranking */
function tableTools(table, ranking) {
  const { id, columns } = table;
  const origin = () => [
    counted(ranking),
    ...ranking.platforms.map(({ name, title, device }) => {
      const compilers = data.toolchains.filter(({ platform }) => platform === name);
      return `${title}: ${[device, ...compilers.map(({ compiler }) => compiler)].join("; ")}.`;
    }),
    `From aeadbench ${data.version}: ${commandFor(ranking)}`,
  ];
  const download = (label = "", extension = "", text = () => "") =>
    button(label, () => save(`${id}-${ranking.scenario.id}.${extension}`, new Blob([text()])), {
      "aria-label": `Download ${table.title} as ${label}`,
      class: "download",
    });
  const meanings = new Map(columns.flatMap((c) => (c.meaning ? [[c.title, c.meaning]] : [])));
  const terms = [...meanings].flatMap(([t, text]) => [
    element("dt", {}, t),
    element("dd", {}, text),
  ]);
  const summary = element("summary", {}, "What the columns mean");
  return element(
    "div",
    { class: "tools" },
    terms.length > 0 && element("details", {}, summary, element("dl", {}, ...terms)),
    download("CSV", "csv", () => asCsv(table)),
    download("LaTeX", "tex", () => asLatex(table, origin())),
  );
}

/**
 * Columns that are empty are left out.
 * @template R @param {Table<R>} given @param {Ranking} ranking
 */
export function drawTable(given, ranking) {
  const { id, title, notes = [] } = given;
  const order = selection().get(`sort-${id}`) ?? "";
  const columns = given.columns.filter((c) => given.rows.some((row) => !isEmpty(c.value(row))));
  const table = { ...given, columns, rows: sortedRows(given, order) };
  const classes = columns.map(({ className, digits, group }, at) => {
    const first = at > 0 && group !== columns[at - 1].group;
    return [className, digits != null && "number", first && "first"].filter(Boolean).join(" ");
  });
  const rows = selection().has(`all-${id}`) ? table.rows : table.rows.slice(0, FIRST_ROWS);
  const body = element("tbody", {}, ...rows.map((row) => tableRow(table, row, classes)));
  const scroller = element(
    "div",
    { class: "scroll", id: `${id}-scroll`, role: "region", "aria-label": title, tabindex: 0 },
    element("table", { id: `${id}-table` }, tableHead(table, order, classes), body),
  );
  fitting.observe(scroller);
  const showAll = () => choose({ [`all-${id}`]: "1" });
  return element(
    "div",
    { class: "table" },
    scroller,
    rows.length < table.rows.length &&
      button(`Show all ${grouped(table.rows.length)} rows`, showAll),
    element("ul", { class: "notes" }, ...notes.map((note) => element("li", {}, note))),
    tableTools(table, ranking),
  );
}
