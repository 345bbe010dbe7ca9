// SPDX-License-Identifier: GPL-3.0-or-later
// All about one cipher, in a dialog.

import { REPEATED_MEANING, buildsTable, failuresTable, functionColumns } from "./builds.js";
import { MEANINGS, badge, figureColumns, pinBox, swatch, term } from "./columns.js";
import { platformOf } from "./data.js";
import { button, byId, element, fill } from "./dom.js";
import { REPEATED } from "./figures.js";
import { groupBy, least } from "./lists.js";
import { choose, selection } from "./selection.js";
import { drawTable } from "./table.js";
import { capitalised, counted, grouped, plural } from "./words.js";

/** @param {string[]} sentences */
const bullets = (sentences) => element("ul", {}, ...sentences.map((s) => element("li", {}, s)));

/** @param {Build[]} builds */
function coverage(builds) {
  const rows = builds.map(({ row }) => row);
  const verified = rows.filter((row) => row.verified);
  const evidence = verified.flatMap((row) => row.evidence ?? []);
  const sentences = [`${grouped(verified.length)} of ${plural(rows.length, "measured build")}`];
  sentences[0] += " passed known-answer vectors on the simulated device.";
  if (evidence.length) {
    const vectors = plural(
      least(evidence, (e) => e.vectors),
      "vector",
    );
    const longest = plural(
      least(evidence, (e) => e.longest_vector),
      "byte",
    );
    const gaps = evidence.map((e) => e.unchecked_instructions).filter(Boolean);
    sentences.push(
      `Each passed at least ${vectors}, the longest with at least ${longest}.`,
      gaps.length
        ? `In ${plural(gaps.length, "build")}, up to ${plural(Math.max(...gaps), "instruction")} ` +
            "ran while measuring but never in a call with a known answer."
        : "Every instruction that was measured also ran in a call with a known answer.",
    );
  }
  if (evidence.length < verified.length) {
    const which = evidence.length ? "some builds' vectors" : "the vectors";
    sentences.push(`These results do not record which code and lengths ${which} reached.`);
  }
  return sentences;
}

/** @param {Build[]} builds */
function notesWithCounts(builds) {
  const notes = groupBy(
    builds.flatMap((build) => build.notes),
    (note) => note,
  );
  return [...notes].map(
    ([note, same]) => `${same.length} of ${plural(builds.length, "build")}: ${note}`,
  );
}

/** @param {Build[]} builds */
function timingFindings(builds) {
  const gravestFirst = [...builds].sort((a, b) => b.row.timing.gravity - a.row.timing.gravity);
  const findings = groupBy(gravestFirst, ({ row: { timing } }) =>
    [capitalised(timing.words), timing.detail].filter(Boolean).join(", "),
  );
  return [...findings].map(([finding, same]) => {
    if (same.length === builds.length) return `${finding}: every build.`;
    const places = [...groupBy(same, ({ row }) => platformOf(row.platform).title)].map(
      ([platform, on]) => `${platform} (${on.map(({ label }) => label).join(", ")})`,
    );
    return `${finding}: ${places.join("; ")}.`;
  });
}

/**
 * The best builds, a column each.
 * @param {View} view @param {Entry} entry @returns {Table<Column<Build>>}
 */
function functionsTable(view, entry) {
  const picks = [...entry.picks.values()];
  const total = { ...figureColumns(view)[0], title: "Total" };
  const rows = [...functionColumns(picks, view.question), total];
  /** @type {Column<Column<Build>>[]} */
  const columns = [
    { title: "Function", value: ({ title }) => title, className: "name" },
    ...picks.map((pick) => ({
      title: pick.label,
      group: platformOf(pick.row.platform).title,
      value: (/** @type {Column<Build>} */ line) => line.value(pick),
      digits: 0,
    })),
  ];
  const notes = rows.some(({ title }) => title === REPEATED) ? [REPEATED_MEANING] : [];
  return { id: "functions", title: `Cycles by function of ${entry.name}`, columns, rows, notes };
}

/** @param {View} view @param {Entry} entry */
function detailsOf(view, entry) {
  const { cipher, builds, picks } = entry;
  const sizes = Object.entries(cipher.bits).map(([part, bits]) => `${bits}-bit ${part}`);
  const place = entry.rank
    ? [
        `Rank ${entry.rank}, with a `,
        term("FOM", MEANINGS.fom),
        ` of ${grouped(entry.fom ?? 0, 2)}`,
      ]
    : [`Not ranked${entry.reason && `: ${entry.reason}`}`];
  const notes = notesWithCounts(builds);
  const failures = failuresTable(view, [entry], "own-failures");
  /** @param {unknown} present @param {string} title @param {() => Node} content */
  const part = (present, title, content) => (present ? [element("h3", {}, title), content()] : []);
  return [
    element("p", {}, cipher.standing !== "none" && badge(cipher), " ", cipher.standing_note),
    element(
      "p",
      {},
      [cipher.title, cipher.construction, sizes.join(", ")].filter(Boolean).join(" · "),
    ),
    element("p", {}, ...place, `. ${view.scenario.heading}. ${counted(view)}`),
    ...part(picks.size, "Cycles by function", () => drawTable(functionsTable(view, entry), view)),
    ...part(builds.length, "What verification covered", () => bullets(coverage(builds))),
    ...part(notes.length, "Notes", () => bullets(notes)),
    ...part(builds.length, "Timing findings", () => bullets(timingFindings(builds))),
    ...part(builds.length, "Builds", () => drawTable(buildsTable(view, [entry], "own"), view)),
    ...part(failures.rows.length, "Builds without figures", () => drawTable(failures, view)),
  ];
}

/** @param {View | null} view */
export function drawDetails(view) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("details"));
  const entry = view?.entries.find(({ name }) => name === selection().get("open"));
  if (!view || !entry) {
    // The button that opened it has been drawn anew, so the browser cannot return to it.
    const shown = dialog.querySelector("h2");
    dialog.close();
    if (shown) byId(`ranking ${shown.textContent}`)?.focus({ preventScroll: true });
    return ["details-head", "details-body"].forEach((id) => fill(id));
  }
  const close = () => choose({ open: null });
  const title = element("h2", { id: "details-title" }, swatch(entry.cipher), entry.name);
  const closer = button("Close", close, { id: "close-details", autofocus: "" });
  fill("details-head", title, pinBox(entry, "details", "Compare"), closer);
  fill("details-body", ...detailsOf(view, entry));
  dialog.onclose = () => void (dialog.open || close());
  dialog.onclick = ({ target }) => target === dialog && close();
  if (dialog.open) return;
  dialog.showModal();
  dialog.scrollTop = 0;
}
