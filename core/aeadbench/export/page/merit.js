// SPDX-License-Identifier: GPL-3.0-or-later
// The figure of merit, by the same steps as rank/merit.py, so that both round alike.

const METRICS = ["time", "ram", "code"];

const ratio = (value, reference) => Math.max(value, 1) / Math.max(reference, 1);
const rounded = (score) => Math.floor(score * 1e9 + 0.5);

function scaleOf(builds) {
  const least = (metric) => builds.reduce((low, build) => Math.min(low, build[metric]), Infinity);
  return Object.fromEntries(METRICS.map((metric) => [metric, least(metric)]));
}

function score(build, scale, weights) {
  return METRICS.reduce((sum, m) => sum + weights[m] * ratio(build[m], scale[m]), 0);
}

// Builds come in the order that breaks ties.
function bestOf(builds, scale, weights) {
  if (builds.length === 0) return undefined;
  const against = scale ?? scaleOf(builds);
  const merit = (build) => rounded(score(build, against, weights));
  return builds.reduce((best, build) => (merit(build) < merit(best) ? build : best));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// A scenario's entries, best first: the rank and FOM over `platforms`, and a pick on each platform.
function rankScenario(scenario, platforms, weights) {
  const ranked = groupBy(scenario.builds.filter((b) => b.ranked), (b) => b.platform);
  const scales = new Map([...ranked].map(([platform, builds]) => [platform, scaleOf(builds)]));
  const owned = groupBy(scenario.builds, (build) => `${build.entry} ${build.platform}`);

  const entries = scenario.entries.map(({ name, obstacles }, index) => {
    const entry = { name, obstacles, picks: [], references: [], fom: null, rank: null };
    for (const platform of scenario.platforms) {
      const own = owned.get(`${index} ${platform}`) ?? [];
      const verified = own.filter((build) => build.verified);
      const shown = (verified.length ? verified : own).filter((build) => build.allowed);
      const scale = scales.get(platform);
      entry.picks[platform] = bestOf(shown, scale, weights);
      // A baseline need not be within the limits.
      if (index === scenario.baseline && verified.length) {
        entry.references[platform] = entry.picks[platform] ?? bestOf(verified, scale, weights);
      }
    }
    if (platforms.every((platform) => obstacles[platform] === null)) {
      const add = (sum, p) => sum + score(entry.picks[p], scales.get(p), weights);
      entry.fom = platforms.reduce(add, 0) / platforms.length;
    }
    return entry;
  });

  const baseline = entries[scenario.baseline];
  const placed = entries.filter((entry) => entry.fom !== null);
  placed.sort((a, b) => rounded(a.fom) - rounded(b.fom));
  placed.forEach((entry, position) => {
    const previous = placed[position - 1];
    const tied = previous && rounded(previous.fom) === rounded(entry.fom);
    entry.rank = tied ? previous.rank : position + 1;
  });
  return { entries: [...placed, ...entries.filter((entry) => entry.fom === null)], baseline };
}
