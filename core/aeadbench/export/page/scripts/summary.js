// SPDX-License-Identifier: GPL-3.0-or-later
// The answer, before any table: the leaders.

import { MEANINGS, badge, nameButton, term } from "./columns.js";
import { element, fill } from "./dom.js";
import { unique } from "./lists.js";
import { rank } from "./ranking.js";
import { grouped, plural } from "./words.js";

/** @type {[Metric, string, string][]} */
const RECORDS = [
  ["time", "Fastest", "cycles"],
  ["code", "Smallest code", "bytes"],
  ["ram", "Least RAM", "bytes"],
];

/** @param {string} title @param {Entry} entry @param {(Node | string | null)[]} facts */
function card(title, entry, ...facts) {
  const name = element("strong", {}, nameButton(entry, title));
  const line = element(
    "p",
    {},
    entry.cipher.standing !== "none" && badge(entry.cipher),
    " ",
    ...facts,
  );
  return element("li", {}, element("h2", {}, title), name, line);
}

/** @param {string} title @param {Entry | undefined} entry @param {Entry[]} ranked */
function leaderCard(title, entry, ranked) {
  if (!entry) return null;
  const ties = ranked.filter(({ rank }) => rank === entry.rank).length > 1 ? "tied for " : "";
  const place = ` ${grouped(entry.fom ?? 0, 2)}, ${ties}rank ${entry.rank} of ${ranked.length}`;
  const note = element("small", {}, entry.cipher.standing_note);
  const notes = unique([...entry.picks.values()].flatMap((build) => build.notes));
  const mind = term(`${plural(notes.length, "note")} on its builds`, notes.join("\n"));
  const caveat = notes.length ? element("small", { class: "worse" }, mind) : null;
  const made = card(title, entry, term("FOM", MEANINGS.fom), place, note, caveat);
  made.className = "leader";
  return made;
}

/** @param {Ranking} ranking @param {[Metric, string, string]} record */
function recordCard({ scenario, question, entries }, [metric, title, unit]) {
  const weights = { time: 0, ram: 0, code: 0, [metric]: 1 };
  const rows = entries.flatMap((entry) => entry.rows);
  const [first] = rank(scenario, rows, { ...question, weights }).entries;
  const amounts = [...first.picks.values()].map((build) => build[metric]);
  const ends = new Set([Math.min(...amounts), Math.max(...amounts)]);
  const range = `${[...ends].map((end) => grouped(end)).join(" to ")} ${unit}`;
  const meaning = "The leader by this figure alone. The range is over the chosen platforms.";
  return card(title, first, element("small", {}, term(range, meaning)));
}

/** @param {Ranking} ranking */
export function drawSummary(ranking) {
  const ranked = ranking.entries.filter(({ rank }) => rank);
  const standard = ranked.find(({ cipher }) => cipher.standing === "standard");
  const both = standard === ranked[0];
  fill(
    "summary",
    leaderCard(both ? "Best overall, and a standard" : "Best overall", ranked[0], ranked),
    !both && leaderCard("Best standard", standard, ranked),
    ...(ranked.length > 1 ? RECORDS.map((record) => recordCard(ranking, record)) : []),
  );
}
