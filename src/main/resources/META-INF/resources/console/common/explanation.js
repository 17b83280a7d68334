// Why a job fares as it does.

import { quotas } from "../group/quotas.js";
import { h } from "../preact.js";
import { jobLink, ruleLink } from "./address.js";
import { actionBadge, priority, ruleList, scaleOf, tonedBadge, where, whereOrWhy } from "./decision.js";
import { badge, counted, firstOf, grouped, number, row, table } from "./parts.js";

const VERDICTS = ["evicted", "shrunk", "moved", "spared", "protected", "elsewhere"];

/** @param {Explanation} explained @param {string} prefix of priorities */
export function explanation(explained, prefix, heading = "What a round decides") {
  const {
    revision,
    priority: { value, inQueue, source, rules },
    ahead = 0,
  } = explained;
  return h(
    "div",
    { class: "explanation" },
    part(heading, explained.decisions, (decisions) =>
      decisions.map((decision) =>
        h("div", null, actionBadge(decision), whereOrWhy(decision), ruleList(decision.rules, revision)),
      ),
    ),
    part("What would let it start", explained.wouldStart, (remedies) =>
      h(
        "ul",
        null,
        remedies.map((remedy) => h("li", null, remedy)),
      ),
    ),
    h(
      "h3",
      null,
      "Priority ",
      priority(value, prefix),
      ` (${source})`,
      inQueue !== value && [", promoted to ", priority(inQueue, prefix)],
      h("span", { class: "quiet" }, scaleOf(prefix)),
    ),
    ruleList(rules, revision),
    part(`Its lanes (over all lanes, ${counted(ahead, "waiting job")} had an earlier turn)`, explained.lanes, (lanes) =>
      lanes.map((each) => lane(each, revision)),
    ),
    part("Its quota, and those above it", explained.quotas, quotas),
    part("The best places for its first replica", explained.best, (best) => [
      h("p", { class: "quiet" }, "The lowest step that differs decides, and less is better."),
      best.map((each, i) => place(each, i === 0, revision)),
    ]),
    part("Could it evict the running jobs?", explained.runningJobs, (jobs) => runningJobs(jobs, revision)),
  );
}

/** @template T @param {string} title @param {T[] | undefined} items @param {(items: T[]) => View} show */
function part(title, items, show) {
  return items?.length ? [h("h3", null, title), h("div", null, show(items))] : null;
}

/** @param {Lane} lane @param {string} revision */
function lane({ deviceType, state, by, message, rules, nodes, ruledOut }, revision) {
  const withRoom = ruledOut.reduce((left, cause) => left - cause.nodes, nodes);
  return h(
    "div",
    { class: "item" },
    h("b", null, deviceType ?? "Without devices"),
    " ",
    tonedBadge(state, laneTone(state, withRoom)),
    by && [" by ", jobLink(by)],
    message && h("div", null, nodes > 0 && "Nearest miss: ", message),
    ruleList(rules, revision),
    h(
      "ul",
      null,
      withRoom > 0 && h("li", null, `${number(withRoom)} of ${counted(nodes, "node")}: it fits`),
      ruledOut.map((cause) =>
        h(
          "li",
          null,
          `${number(cause.nodes)} of ${counted(nodes, "node")}: ${cause.cause} (${cause.example}${cause.nodes > 1 ? ", …" : ""})`,
          ruleList(cause.rules, revision),
        ),
      ),
    ),
  );
}

/** A lane that nobody holds is no good news unless the job fits in it. @param {string} state @param {number} nodesWithRoom */
function laneTone(state, nodesWithRoom) {
  if (state === "open" && nodesWithRoom > 0) {
    return "good";
  }
  return ["open", "held", "vetoed"].includes(state) ? "warn" : "bad";
}

/** @param {Place} placed @param {boolean} open @param {string} revision */
function place(placed, open, revision) {
  const scores = placed.scores.map(({ step, value, rule }, i) =>
    row(i, step ?? "on the node", number(value), ruleLink(rule, revision)),
  );
  return h("details", { open }, h("summary", null, where(placed)), table(["Step", "Score", "Rule"], scores));
}

/** @param {RunningJob[]} jobs @param {string} revision */
function runningJobs(jobs, revision) {
  const sorted = [...jobs].sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return firstOf(
    grouped(sorted, ({ verdict, why, rules }) => [JSON.stringify([verdict, why, rules])]),
    8,
    (some) =>
      some.map(([key, alike]) => {
        const { verdict, why, rules } = /** @type {RunningJob} */ (alike[0]);
        return h(
          "div",
          { key, class: "item" },
          badge(verdict),
          " ",
          firstOf(alike, 6, (few) => few.map(({ job }) => [jobLink(job), " "])),
          h("div", null, why),
          ruleList(rules, revision),
        );
      }),
  );
}
