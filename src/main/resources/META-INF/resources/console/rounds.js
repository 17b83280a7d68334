// Stepping back to a past round.

import { ask, path } from "./api.js";

/** @param {string} group @param {string} round a log entry's seq, or a time @returns {Promise<Overview>} */
export function overviewOfRound(group, round) {
  return ask(path`console/data/groups/${group}/past?${/^\d+$/.test(round) ? "seq" : "at"}=${round}`);
}

/** @param {Scene} _scene @returns {View} */
export function roundBar(_scene) {
  return null;
}
