// What each quota holds, against its guarantee and its max.

import { counted, empty, firstOf, gibibytes, number } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {{jobs: number, devices: number}} Part what some running jobs have of a quota */

/** The quotas of the jobs that the filters let pass, and those above them. @param {Overview} overview @param {import("./filter.js").Selection} chosen */
export function chosenQuotas({ quotas: all, typeKeys }, { jobs, filtered, filter, isType }) {
  if (!filtered) {
    return quotas(all);
  }
  const parents = new Map(all.map(({ name, parent }) => [name, parent]));
  /** @type {Map<string, Part>} */
  const parts = new Map();
  /** @param {string | undefined} quota @param {number} running @param {number} devices */
  const add = (quota, running, devices) => {
    for (let name = quota; name !== undefined; name = parents.get(name)) {
      const part = parts.get(name) ?? { jobs: 0, devices: 0 };
      parts.set(name, { jobs: part.jobs + running, devices: part.devices + devices });
    }
  };
  // A team without jobs still has its quota.
  add(filter.tenant || undefined, 0, 0);
  for (const { quota, waiting, held } of jobs) {
    add(
      quota,
      waiting ? 0 : 1,
      [...held].reduce((sum, [type, count]) => sum + (isType(type) ? count : 0), 0),
    );
  }
  const some = all.filter(({ name }) => parts.has(name));
  return some.length === 0
    ? empty("No quota has a job that matches.")
    : bars(some, parts, (amount) => !Object.hasOwn(typeKeys, amount) || isType(amount));
}

/** @param {Quota[]} all */
export function quotas(all) {
  return bars(all, new Map(), () => true);
}

/** @param {Quota[]} all @param {Map<string, Part>} parts by quota @param {(amount: string) => boolean} wanted */
function bars(all, parts, wanted) {
  return firstOf(all, 12, (some) =>
    some.map((quota) => {
      const named = [...new Set([...Object.keys(quota.guaranteed), ...Object.keys(quota.max)])];
      const part = parts.get(quota.name);
      const about = `${quota.parent ? `in ${quota.parent}, ` : ""}${counted(quota.jobs, "running job")}${named.length > 0 ? "" : ", no limits"}`;
      return h(
        "div",
        { key: quota.name },
        h("h3", null, quota.name, h("span", { class: "quiet" }, about)),
        named.filter(wanted).map((amount) => gauge(quota, amount)),
        part &&
          part.jobs !== quota.jobs &&
          h(
            "div",
            { class: "gauge" },
            `Matching: ${counted(part.jobs, "running job")} with ${counted(part.devices, "device")}`,
          ),
      );
    }),
  );
}

/** @param {Quota} quota @param {string} amount */
function gauge(quota, amount) {
  const [used = 0, guaranteed, max] = [quota.used[amount], quota.guaranteed[amount], quota.max[amount]];
  const whole = Math.max(used, guaranteed ?? 0, max ?? 0) || 1;
  const within = Math.min(used, guaranteed ?? used);
  const word = amount === "memory" ? gibibytes : number;
  /** @param {number} part */
  const percent = (part) => `${(100 * part) / whole}%`;
  const figures = [
    `${amount}: ${word(used)} held`,
    guaranteed !== undefined && `${word(guaranteed)} guaranteed`,
    used > within && `${word(used - within)} beyond it`,
    max !== undefined && `max ${word(max)}`,
  ];
  return h(
    "div",
    { class: "gauge" },
    h(
      "div",
      { class: "bar", "aria-hidden": true },
      h("span", { style: { width: percent(within) } }),
      h("span", { class: "borrowed", style: { width: percent(used - within) } }),
      guaranteed !== undefined && h("i", { style: { left: percent(guaranteed) } }),
    ),
    figures.filter(Boolean).join(", "),
  );
}
