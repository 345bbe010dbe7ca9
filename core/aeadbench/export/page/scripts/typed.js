// SPDX-License-Identifier: GPL-3.0-or-later
// Reading what people type: amounts with units, and patterns of names.

export const NUMBER = /^\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([a-z]*)\s*$/;
export const BYTES = { B: 1, K: 1024, KB: 1024, KiB: 1024, M: 2 ** 20, MB: 2 ** 20 };
export const HERTZ = { MHz: 1e6, kHz: 1e3, Hz: 1 };
export const VOLTS = { V: 1, mV: 1e-3 };
export const AMPERES = { mA: 1e-3, uA: 1e-6, A: 1 };
export const SLEEP_AMPERES = { uA: 1e-6, nA: 1e-9, mA: 1e-3, A: 1 };
export const SECONDS = { s: 1, ms: 1e-3, min: 60, h: 3600, d: 86_400 };
export const AMPERE_HOURS = { mAh: 1e-3, Ah: 1 };
export const JOULES = { mJ: 1e-3, uJ: 1e-6, J: 1 };

/** A selection that has no answer. */
export class Mistake extends Error {
  /** @param {string} message @param {string[]} choices The names of those to blame. */
  constructor(message, ...choices) {
    super(message);
    this.choices = choices;
  }
}

/**
 * A number with one of the units, or with none for the first.
 * @param {string} name @param {string} text @param {Record<string, number>} units
 */
export function quantity(name, text, units, allowZero = false) {
  const names = Object.keys(units);
  const [, digits, spelled] = NUMBER.exec(text.toLowerCase().replace(/[µμ]/g, "u")) ?? [];
  const unit = spelled === "" ? names[0] : names.find((unit) => unit.toLowerCase() === spelled);
  if (!unit)
    throw new Mistake(`Cannot read “${text}”. Give a number in ${names.join(", ")}.`, name);
  const value = Number(digits) * units[unit];
  if ((value >= 1e-15 && value <= 1e15) || (allowZero && value === 0)) return value;
  throw new Mistake(`“${text}” is out of range. Give a positive amount.`, name);
}

/** @param {string} pattern @param {string} name As fnmatch does, without regard to case. */
export function matchesPattern(pattern, name) {
  const source = pattern.replace(/\[!?\]?[^\]]*\]|./gs, (piece) => {
    if (piece.length > 1) return piece.replace(/[\\^]|\](?=.)/g, "\\$&").replace("[!", "[^");
    return { "*": ".*", "?": "." }[piece] ?? piece.replace(/\W/, "\\$&");
  });
  if (pattern.toLowerCase() === name.toLowerCase()) return true;
  try {
    return new RegExp(`^${source.replace(/(\.\*)+/g, ".*")}$`, "is").test(name);
  } catch {
    // A range that runs backwards holds nothing.
    return false;
  }
}
