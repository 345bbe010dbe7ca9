// SPDX-License-Identifier: GPL-3.0-or-later
// Draws the whole page from the selection, whenever that changes.

import { buildsTable, failuresTable, maskingTable } from "./builds.js";
import { drawCharts } from "./charts.js";
import { drawComparison } from "./comparison.js";
import { drawControls, startControls, takeBack } from "./controls.js";
import { cipherOf, data, rowsOf } from "./data.js";
import { drawDetails } from "./details.js";
import { button, byId, element, fill } from "./dom.js";
import { unique } from "./lists.js";
import { commandFor, readQuestion } from "./question.js";
import { rank } from "./ranking.js";
import { drawRanking } from "./ranking_table.js";
import { choose, chosenList, onSelection, selection } from "./selection.js";
import { drawSummary } from "./summary.js";
import { drawTable } from "./table.js";
import { startTips } from "./tips.js";
import { Mistake } from "./typed.js";
import { counted, entryNoun, plural } from "./words.js";

const EXPECTED = ["ok", "unsupported", "does-not-fit"];

/** @type {View | null} */
let currentView = null;
const searched = () => selection().get("search")?.trim().toLowerCase() ?? "";

/** @param {Scenario} scenario @returns {View} */
function viewOf(scenario) {
  const wanted = selection().get("scenario");
  if (wanted && wanted !== scenario.id) {
    throw new Mistake(`These results have no scenario “${wanted}”.`, "scenario");
  }
  const platforms = selection().has("platform") ? chosenList("platform") : null;
  const rows = rowsOf(scenario).filter((row) => platforms?.includes(row.platform) ?? true);
  if (!rows.length) throw new Mistake("Choose at least one of the platforms.", "platform");
  const ciphers = unique(rows.map((row) => row.cipher)).map((name) => cipherOf(scenario, name));
  const ranking = rank(scenario, rows, readQuestion(ciphers, rows));
  const shown = ranking.entries.filter(({ name, cipher }) =>
    [name, cipher.title].some((text) => text.toLowerCase().includes(searched())),
  );
  return { ...ranking, shown };
}

/** @param {View} view */
function remarksOn(view) {
  const { scenario, entries, shown, question, baseline } = view;
  const remarks = [...question.warnings];
  if (!scenario.ranked) remarks.push("This scenario is not ranked. Its builds are listed below.");
  else if (!entries[0].rank) {
    remarks.push(`No ${entryNoun(view)} has a ranked build on every platform. The notes say why.`);
  }
  if (baseline && !baseline.picks.size)
    remarks.push(`No ratios: ${baseline.name} has no verified build.`);
  const broken = shown.flatMap(({ rows }) => rows).filter((row) => !EXPECTED.includes(row.status));
  if (broken.length) {
    const causes = unique(broken.map((row) => row.status)).join(", ");
    const count = plural(broken.length, "build");
    remarks.push(`${count} failed (${causes}). “Builds without figures”, below, says why.`);
  }
  const paragraphs = remarks.map((text) => element("p", {}, text));
  if (shown.length === entries.length) return paragraphs;
  const cipher = unique(shown.map((entry) => entry.cipher.name)).join(",");
  const narrow = button("Rank only these", () => choose({ cipher, search: null }));
  const text = `The search shows ${shown.length} of ${entries.length}, with their ranks among all. `;
  return [...paragraphs, element("p", {}, text, narrow)];
}

/**
 * A long table is drawn only while its fold is open.
 * @template R @param {Table<R>} table @param {View} view
 */
function drawFold(table, view) {
  const fold = /** @type {HTMLDetailsElement} */ (byId(table.id));
  const draw = () => fill(`${table.id}-body`, fold.open && drawTable(table, view));
  Object.assign(fold, { hidden: !table.rows.length, ontoggle: draw });
  fill(`${table.id}-count`, plural(table.rows.length, "line"));
  draw();
}

/** @param {View} view */
function drawView(view) {
  const { ranked } = view.scenario;
  for (const id of ["ranking", "comparison", "charts"]) byId(id).hidden = !ranked;
  if (!ranked) byId("builds").setAttribute("open", "");
  fill("remarks", ...remarksOn(view));
  // A line may break between words, but not at a flag's hyphens.
  const words = commandFor(view)
    .split(" ")
    .flatMap((word) => [" ", element("span", {}, word)]);
  fill("command", ...words.slice(1));
  drawRanking(view);
  drawComparison(view);
  drawFold(buildsTable(view, view.shown, "builds"), view);
  drawFold(maskingTable(view), view);
  drawFold(failuresTable(view, view.shown, "failures"), view);
  if (ranked) drawCharts(view);
}

/** @param {Mistake} mistake */
function drawMistake({ message, choices }) {
  const undo = button("Take that choice back", () => takeBack(choices));
  fill("remarks", element("p", { class: "mistake" }, `${message} `, undo));
}

function drawPage() {
  const scenario =
    data.scenarios.find(({ id }) => id === selection().get("scenario")) ?? data.scenarios[0];
  fill("heading", scenario.heading);
  document.title = `${scenario.heading} · aeadbench`;
  fill("about");
  fill("summary");
  currentView = null;
  try {
    const view = viewOf(scenario);
    fill("about", `On ${view.platforms.map(({ title }) => title).join(", ")}. ${counted(view)}`);
    drawSummary(view);
    if (!view.shown.length) {
      throw new Mistake(`No ${entryNoun(view)} here has “${searched()}” in its name.`, "search");
    }
    byId("results").hidden = false;
    drawControls(scenario, []);
    drawView((currentView = view));
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    byId("results").hidden = true;
    drawControls(scenario, error.choices);
    drawMistake(error);
  }
  drawDetails(currentView);
}

/** The reader keeps the focus, and their place in each table. */
function redrawInPlace() {
  const focused = document.activeElement;
  const scrollers = [...document.querySelectorAll(".scroll")];
  const places = scrollers.map(({ id, scrollLeft, scrollTop, className }) => ({
    id,
    scrollLeft,
    scrollTop,
    className,
  }));
  drawPage();
  for (const { id, ...place } of places) Object.assign(byId(id) ?? {}, place);
  if (focused?.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}

function drawProvenance() {
  const tools = data.toolchains.map((t) => `${t.platform}: ${t.compiler}; ${t.linker}`);
  const version = data.version && `Simulated by aeadbench ${data.version}. No board was measured.`;
  fill("provenance", ...[version, ...tools].map((line) => element("li", {}, line)));
  const unread = data.problems.map(({ path, message }) => `${path} could not be read: ${message}`);
  fill("problems", ...unread.map((line) => element("p", { class: "mistake message" }, line)));
}

function start() {
  drawProvenance();
  if (!data.scenarios.length) return;
  document.body.classList.remove("empty");
  startControls();
  startTips();
  onSelection(redrawInPlace);
  // The address is taken by the selection, so these are not links.
  for (const jump of document.querySelectorAll("[data-to]")) {
    jump.addEventListener("click", () => {
      const target = byId(jump.getAttribute("data-to") ?? "");
      if (target instanceof HTMLDetailsElement) target.open = true;
      target.scrollIntoView();
      target.focus({ preventScroll: true });
    });
  }
  byId("copy").onclick = () => {
    getSelection()?.selectAllChildren(byId("command"));
    navigator.clipboard?.writeText(byId("command").textContent ?? "").catch(() => {});
  };
  drawPage();
  const refit = () => void (currentView?.scenario.ranked && drawCharts(currentView));
  new ResizeObserver(refit).observe(byId("ruler"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit);
}

start();
