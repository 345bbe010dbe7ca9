// SPDX-License-Identifier: GPL-3.0-or-later
// Tables as files. They escape text as export/csv_files.py and export/tex_text.py do.

import { element } from "./dom.js";
import { groupBy } from "./lists.js";
import { fixed, grouped } from "./words.js";

/** @type {Record<string, string>} */
const TEX_SYMBOLS = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\texttt{\\char34}",
  "`": "\\texttt{\\char18}",
  "-": "-{}",
  "×": "$\\times$",
  µ: "$\\mu$",
};
const ACCENTS = { marks: "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", tex: "`'^~\"rvc" };

/** @param {string} name @param {Blob} content */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name.replace(/[^\w.-]+/g, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A cell as people read it.
 * @template R @param {Column<R>} column @param {R} row
 */
export function shownCell({ value, digits, suffix = "" }, row) {
  const cell = value(row);
  if (typeof cell !== "number") return cell ?? "";
  return grouped(cell, typeof digits === "function" ? digits(row) : digits) + suffix;
}

/** @param {Cell} cell */
function csvField(cell) {
  if (typeof cell === "number") return fixed(cell, Number.isInteger(cell) ? 0 : 4);
  // A spreadsheet would run these as formulas.
  const text = (cell ?? "").replace(/\s+/g, " ").replace(/^(?= ?[=+@-])/, "'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @template R @param {Table<R>} table */
export function asCsv({ columns, rows }) {
  const head = columns.map(({ group, title }) => (group ? `${group} ${title}` : title));
  const lines = [head, ...rows.map((row) => columns.map((column) => column.value(row)))];
  return lines.map((cells) => `${cells.map(csvField).join(",")}\n`).join("");
}

/** @param {string} text */
function tex(text) {
  const special = /[#$%&_{}[\]*\\~^<>|"`]|-(?=-)|[^ -~]/gu;
  return text.replace(/\s+/g, " ").replace(special, (character) => {
    if (character in TEX_SYMBOLS) return TEX_SYMBOLS[character];
    // These would be read as an argument of the \\ before them.
    if ("[]*".includes(character)) return `{${character}}`;
    if (character <= "~" && character >= " ") return `\\${character}`;
    const [, letter, mark] = /^([a-z])(.)$/i.exec(character.normalize("NFD")) ?? [];
    const accent = ACCENTS.tex[ACCENTS.marks.indexOf(mark)];
    if (accent) return `\\${accent}{${letter}}`;
    return `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}{]}`;
  });
}

/** @template R @param {Table<R>} table @param {string[]} origin How the figures were made. */
export function asLatex({ title, columns, rows, notes = [] }, origin) {
  const line = (/** @type {string[]} */ cells) => `${cells.join(" & ")} \\\\`;
  const groups = headingGroups(columns).map(
    (group) => `\\multicolumn{${group.length}}{c}{${tex(group[0].group ?? "")}}`,
  );
  const alignment = (/** @type {Column<R>} */ { className, digits }) =>
    className?.includes("prose") ? "p{6cm}" : digits == null ? "l" : "r";
  return [
    "% Needs \\usepackage{booktabs,graphicx}. A wide table is scaled to the text.",
    "\\begin{table}\\centering",
    `\\caption{${tex(title)}}`,
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{${columns.map(alignment).join("")}}`,
    "\\toprule",
    ...(groups.length > 1 ? [line(groups)] : []),
    line(columns.map((column) => tex(column.title))),
    "\\midrule",
    ...rows.map((row) => line(columns.map((column) => tex(shownCell(column, row))))),
    "\\bottomrule",
    "\\end{tabular}}",
    `\\par\\smallskip\\footnotesize\\raggedright ${[...notes, ...origin].map(tex).join("\n")}`,
    "\\end{table}\n",
  ].join("\n");
}

/**
 * The runs of neighbouring columns under one heading.
 * @template R @param {Column<R>[]} columns
 */
export function headingGroups(columns) {
  let run = 0;
  const runs = new Map(
    columns.map((column, at) => [column, column.group === columns[at - 1]?.group ? run : ++run]),
  );
  return [...groupBy(columns, (column) => runs.get(column)).values()];
}
