// What each quota holds, against its guarantee and its max.

import { counted, firstOf, gibibytes, number } from "./parts.js";
import { h } from "./preact.js";

/** @param {Quota[]} all */
export function quotas(all) {
  return firstOf(all, 12, (some) =>
    some.map((quota) => {
      const named = [...new Set([...Object.keys(quota.guaranteed), ...Object.keys(quota.max)])];
      const about = `${quota.parent ? `in ${quota.parent}, ` : ""}${counted(quota.jobs, "job")}${named.length > 0 ? "" : ", no limits"}`;
      return h(
        "div",
        { key: quota.name },
        h("h3", null, quota.name, h("span", { class: "quiet" }, about)),
        named.map((amount) => gauge(quota, amount)),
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
