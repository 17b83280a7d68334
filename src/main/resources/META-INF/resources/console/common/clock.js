// Times and durations, in the reader's own time zone.

import { number } from "./parts.js";

/** Such as "Europe/Berlin". */
export const ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const DAY = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" });
const MINUTE = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const SECOND = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const WHOLE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

/** @param {number} millis */
export function dayOf(millis) {
  return DAY.format(millis);
}

/** @param {number} millis @param {boolean} withSeconds */
export function clockOf(millis, withSeconds) {
  return (withSeconds ? SECOND : MINUTE).format(millis);
}

/** With its date and its zone. @param {number | string} time */
export function moment(time) {
  return WHOLE.format(new Date(time));
}

/** As a field of the type datetime-local has it. @param {string} instant */
export function asTyped(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** In its two largest units, such as "2h 5m". @param {number} seconds */
export function duration(seconds) {
  if (seconds < 10) {
    return `${number(Math.round(seconds * 10) / 10)}s`;
  }
  const all = Math.round(seconds);
  const counts = [all / 86_400, (all / 3600) % 24, (all / 60) % 60, all % 60].map(Math.floor);
  const first = counts.findIndex((count) => count > 0);
  return counts.flatMap((count, i) => (count > 0 && i <= first + 1 ? `${count}${"dhms"[i]}` : [])).join(" ");
}
