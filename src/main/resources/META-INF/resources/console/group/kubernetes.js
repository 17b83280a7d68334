// What the server of docket kube knows beyond its group.

import { jobLink, panelLink } from "../common/address.js";
import { ask, Problem, path } from "../common/api.js";
import { explanation } from "../common/explanation.js";
import { fetched } from "../common/fetched.js";
import { badge, code, empty, firstOf, notice, number, row, section, table, time } from "../common/parts.js";

/** Nothing on a server that only shares the database. @param {number} tick */
export function kubernetes(tick) {
  return fetched({
    key: "kubernetes",
    version: tick,
    load: () => ask("v1/kubernetes").catch(Problem.only(404, () => null)),
    show: (/** @type {KubeStatus | null} */ status) =>
      status && [
        status.synced || notice("warn", "The cluster is not being followed just now, so this may be out of date."),
        status.role === "standby" &&
          notice("warn", "This replica stands by", status.leader && [", and ", code(status.leader), " leads"], "."),
        status.observed && observations(status.observed),
        status.setAside.length > 0 && section("Pods outside the queue", null, setAside(status.setAside)),
      ],
  });
}

/** @param {string} group @param {string} job @param {string} at @param {string} prefix of priorities */
export function pastExplanation(group, job, at, prefix) {
  return fetched({
    key: `${job} ${at}`,
    load: () => ask(path`v1/groups/${group}/jobs/${job}/explanation?at=${at}`),
    show: (/** @type {Explanation} */ explained) => [
      empty("As it was at ", time(at), ". Now: ", jobLink(job)),
      explanation(explained, prefix),
    ],
  });
}

/** @param {NonNullable<KubeStatus["observed"]>} observed */
function observations({ outcomes, disagreements }) {
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${number(count)} ${outcome}`);
  return section(
    "Where Docket would differ",
    `observing only: ${counts.join(", ")}`,
    disagreements.length === 0
      ? empty("Nowhere so far.")
      : firstOf(disagreements, 8, (some) =>
          table(
            ["Time", "Job", "Outcome", "What happened"],
            some.map(({ at, job, outcome, message }) =>
              row(`${at} ${job} ${outcome}`, time(at), panelLink({ job, at }, job, "name"), badge(outcome), message),
            ),
          ),
        ),
  );
}

/** @param {KubeStatus["setAside"]} pods */
function setAside(pods) {
  return firstOf(pods, 5, (some) =>
    table(
      ["Pod", "Reason", "Why"],
      some.map(({ pod, reason }) => row(pod, pod, badge(reason.code), reason.message)),
    ),
  );
}
