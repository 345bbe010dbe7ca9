// SPDX-License-Identifier: GPL-3.0-or-later
// What arrays lack in the oldest browsers that the page supports.

/** @template T, K @param {Iterable<T>} items @param {(item: T) => K} keyOf */
export function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(item);
  }
  return groups;
}

/** @template T @param {Iterable<T>} items */
export const unique = (items) => [...new Set(items)];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @template T @param {T[]} items @param {(item: T) => number} amountOf */
export function least(items, amountOf) {
  return items.reduce((low, item) => Math.min(low, amountOf(item)), Infinity);
}
