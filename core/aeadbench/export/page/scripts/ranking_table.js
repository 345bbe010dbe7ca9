// SPDX-License-Identifier: GPL-3.0-or-later
// The ranking: a line for each cipher, with its best build on each platform.

import { BUILD, LANGUAGE, MEANINGS, TIMING, badge, figureColumns } from "./columns.js";
import { nameButton, pinBox, sizeColumns, term } from "./columns.js";
import { element, fill } from "./dom.js";
import { unique } from "./lists.js";
import { selection } from "./selection.js";
import { drawTable } from "./table.js";
import { capitalised, entryNoun } from "./words.js";

/** @param {Entry} entry */
function notesOn({ picks, reason }) {
  const notes = [...picks.values()].flatMap((build) => build.notes);
  return unique(reason ? [`Not ranked: ${reason}.`, ...notes] : notes);
}

/** @param {Entry} entry */
function languagesOf({ picks }) {
  const languages = [...picks.values()].map(LANGUAGE.value);
  return unique(languages).length > 1 ? languages.join("/") : languages[0];
}

/** @param {Entry} entry */
function gravestTiming({ picks }) {
  const findings = [...picks.values()].map(({ row }) => row.timing);
  return findings.sort((a, b) => b.gravity - a.gravity)[0]?.brief;
}

/** @param {View} view @param {boolean} all @returns {Column<Entry>[]} */
function platformColumns(view, all) {
  const own = [...figureColumns(view, all), ...(all ? [BUILD, LANGUAGE] : [])];
  return view.platforms.flatMap(({ name, title }) =>
    own.map(({ node, ...column }) => ({
      ...column,
      digits: /** @type {number | undefined} */ (column.digits),
      group: title,
      value: (/** @type {Entry} */ { picks }) => {
        const pick = picks.get(name);
        return pick && column.value(pick);
      },
    })),
  );
}

/** @param {View} view */
export function drawRanking(view) {
  const footnotes = unique(view.shown.flatMap(notesOn));
  const marks = (/** @type {Entry} */ entry) =>
    notesOn(entry)
      .map((note) => `[${footnotes.indexOf(note) + 1}]`)
      .join("");
  const all = selection().has("more") || view.platforms.length === 1;
  const baseFom = view.baseline?.fom;
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "#", value: (entry) => entry.rank, digits: 0, className: "rank" },
    {
      title: capitalised(entryNoun(view)),
      value: (entry) => entry.name,
      node: (entry) => element("div", {}, pinBox(entry, "ranking"), nameButton(entry, "ranking")),
      className: "name",
    },
    {
      title: "FOM",
      value: (entry) => entry.fom,
      digits: 2,
      meaning: MEANINGS.fom,
      className: "fom",
    },
    {
      title: "FOM ratio",
      value: (entry) => entry.fom && baseFom && entry.fom / baseFom,
      digits: 2,
      suffix: "×",
      meaning: `Divided by the FOM of ${view.baseline?.name}.`,
    },
    {
      title: "Notes",
      value: marks,
      node: (entry) => (marks(entry) ? term(marks(entry), notesOn(entry).join("\n")) : new Text()),
    },
    {
      title: "Standing",
      value: ({ cipher }) => (cipher.standing === "none" ? null : cipher.standing),
      node: ({ cipher }) => badge(cipher),
      meaning: MEANINGS.standing,
    },
    {
      title: "Note on standing",
      value: (e) => e.cipher.standing_note,
      className: "prose optional",
    },
    ...sizeColumns(view.entries).filter(
      ({ title }) => title !== "Nonce" || selection().has("more"),
    ),
    ...platformColumns(view, all),
    {
      title: "Lang",
      value: (entry) => (all ? null : languagesOf(entry)),
      meaning: `${LANGUAGE.meaning} Where they differ, the platforms are listed in turn.`,
    },
    {
      title: "Timing",
      value: gravestTiming,
      meaning: `${TIMING.meaning} This is the worst found.`,
    },
  ];
  const title = `Ranking in ${view.scenario.heading}`;
  const notes = footnotes.map((note, at) => `[${at + 1}] ${note}`);
  const table = { id: "ranking", title, columns, rows: view.shown, notes };
  fill("ranking-body", drawTable({ ...table, opens: (entry) => entry.name }, view));
}
