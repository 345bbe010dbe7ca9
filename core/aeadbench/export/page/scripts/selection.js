// SPDX-License-Identifier: GPL-3.0-or-later
// The reader's choices. They live in the address, so a link or the back button restores them.
// A choice that `aeadbench report` also has goes by the name of its flag.

import { data } from "./data.js";

/** @type {string | null} */
let lastGesture = null;

export function selection() {
  return new URLSearchParams(location.hash.slice(1) || data.opening);
}

/** @param {string} name */
export function chosenList(name) {
  const items = (selection().get(name) ?? "").split(",");
  return items.map((item) => item.trim()).filter(Boolean);
}

/**
 * Null takes a choice back. The steps of one gesture, such as a drag, make one step of the history.
 * @param {Record<string, string | null>} changes @param {string | null} gesture
 */
export function choose(changes, gesture = null) {
  const next = selection();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  if (`${next}` === `${selection()}`) return;
  const address = `#${next}`.replaceAll("%2C", ",");
  if (gesture && gesture === lastGesture) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  lastGesture = gesture;
  dispatchEvent(new Event("selection"));
}

export function endGesture() {
  lastGesture = null;
}

/** A name may hold a comma, so the pins have a line each. */
export const pinned = () => selection().get("pin")?.split("\n") ?? [];

/** @param {string} name */
export function togglePin(name) {
  const others = pinned().filter((pin) => pin !== name);
  choose({ pin: (pinned().includes(name) ? others : [...others, name]).join("\n") || null });
}

/** @param {() => void} redraw */
export function onSelection(redraw) {
  addEventListener("selection", redraw);
  addEventListener("popstate", () => {
    endGesture();
    redraw();
  });
}
