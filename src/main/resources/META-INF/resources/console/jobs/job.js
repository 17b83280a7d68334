// The panel of one job of a group.

import { address, jobLink } from "../common/address.js";
import { ask, path, text } from "../common/api.js";
import { places, priority, scaleOf, tonedBadge, toneOf } from "../common/decision.js";
import { explanation } from "../common/explanation.js";
import { fetched } from "../common/fetched.js";
import { badge, chips, counted, empty, facts, firstOf, time } from "../common/parts.js";
import { h } from "../preact.js";
import { jobActions, span } from "./job-actions.js";
import { explanationAt, jobHistory, pastEntry } from "./job-history.js";
import { holding } from "./job-rows.js";
import { liveJobs } from "./live-jobs.js";

const UNENDED = ["waiting", "running", "stopping"];

/** @param {Scene} scene @param {string} id or the name of one of its pods */
export function jobDetails(scene, id) {
  const seq = address().panel.get("seq");
  if (seq !== null) {
    return pastEntry(scene, id, seq);
  }
  if (scene.past) {
    return pastJob(scene, id);
  }
  return fetched({
    version: scene.version,
    load: () => text(path`v1/groups/${scene.group.name}/jobs/${id}`),
    show: (json) => presentJob(scene, id, JSON.parse(json), exactly(json)),
  });
}

/** @param {Scene} scene @param {string} asked @param {Job} job @param {{payload?: unknown}} exact the same, for showing as JSON */
function presentJob(scene, asked, job, exact) {
  const { state, decision, running, history } = job;
  const { priorityPrefix } = scene.overview;
  return [
    facts({
      Job: job.id !== asked && job.id,
      State: [
        state === "waiting" && decision ? tonedBadge(state, toneOf(decision)) : badge(state),
        job.onHold &&
          UNENDED.includes(state) && [
            " ",
            tonedBadge("on hold", "warn"),
            h("span", { class: "quiet" }, holdTerms(job)),
          ],
      ],
      Outcome: state === "finished" && job.outcome && badge(job.outcome),
      Message: job.message && h("div", { class: "said" }, job.message),
      Submitted: job.submittedAt && time(job.submittedAt),
      Started: running && time(running.since),
      Ended: job.endedAt && time(job.endedAt),
      [state === "stopping" ? "Must stop by" : "Must shrink by"]: job.stopBy && time(job.stopBy),
      Then: afterTheStop(job),
      Kind: job.kind,
      Tenant: job.tenant,
      User: job.user,
      Tags: chips(job.tags),
      Priority: withScale(job.settledPriority, priorityPrefix),
      "Asks for": (job.roles ?? [{ ...job, name: "" }]).map(request),
      "Comes after": job.after && firstOf(job.after, 6, (some) => some.map(dependency)),
      "Time limit": job.timeLimit && span(job.timeLimit),
      "Saves its work": job.checkpointEvery && `every ${span(job.checkpointEvery)}`,
      Movable: job.movable && "yes",
      Runs:
        job.runs > 1 || history?.evictions
          ? `${counted(job.runs, "run")}, ${counted(history?.evictions ?? 0, "eviction")}`
          : null,
      "Runs on": running && places(running.placements),
      Payload: job.payloadHidden && "shown only to its tenant and to admins",
    }),
    h("div", { key: "actions" }, !scene.group.status.mirrorOf && jobActions(scene.group.name, job)),
    "payload" in exact &&
      h(
        "details",
        { open: true, class: "payload" },
        h("summary", null, "Payload"),
        h("pre", { tabIndex: 0 }, JSON.stringify(exact.payload, null, 2)),
      ),
    // Why a job waits is what its owner comes for. Of any other job, the history says more.
    h("div", { key: "first" }, state === "waiting" && presentExplanation(scene, job.id)),
    jobHistory(scene, job.id, decision),
    h("div", { key: "last" }, state !== "waiting" && UNENDED.includes(state) && presentExplanation(scene, job.id)),
    h("details", { key: "json" }, h("summary", null, "As JSON"), h("pre", null, JSON.stringify(exact, null, 2))),
  ];
}

/** It follows every change of the group, since any of them can alter what would let the job start. @param {Scene} scene @param {string} job */
function presentExplanation({ group, overview, version }, job) {
  return fetched({
    version,
    load: async () => {
      const at = new Date().toISOString();
      return { at, explained: await ask(path`v1/groups/${group.name}/jobs/${job}/explanation`) };
    },
    show: (/** @type {{at: string, explained: Explanation}} */ { at, explained }) => [
      explanation(explained, overview.priorityPrefix),
      h("p", { class: "quiet" }, "Explained as of ", time(at), "."),
    ],
    showProblem: (problem) => empty("There is no explanation. ", problem.message),
  });
}

/** Only what the round's own overview says, as the job may have changed since. @param {Scene} scene @param {string} id */
function pastJob(scene, id) {
  const job = liveJobs(scene.overview).get(id);
  const round = scene.version;
  return [
    empty("As it was at ", time(scene.overview.now), ".", !job && " No job of this id was waiting or running then."),
    job &&
      facts({
        State: badge(job.state),
        Since: time(job.since),
        Kind: job.kind,
        Tenant: job.tenant,
        User: job.user,
        Tags: chips(job.tags),
        Priority: withScale(job.priority, scene.overview.priorityPrefix),
        Devices: !job.waiting && holding(job.held),
        "Ran on": !job.waiting && places(job.placements),
      }),
    job && explanationAt(scene, id, /^\d+$/.test(round) ? path`seq=${round}` : path`at=${round}`),
    jobHistory(scene, id),
  ];
}

/** A payload's numbers may have more digits than JavaScript's, so they are kept as written where the browser can. @param {string} json @returns {object} */
function exactly(json) {
  const { rawJSON } = /** @type {{rawJSON?: (text: string) => object}} */ (JSON);
  /** @param {string} _key @param {unknown} value @param {{source?: string}} [context] */
  const asWritten = (_key, value, context) =>
    typeof value === "number" && rawJSON && context?.source ? rawJSON(context.source) : value;
  return JSON.parse(json, asWritten);
}

/** @param {number | undefined} value @param {string} prefix */
function withScale(value, prefix) {
  return value !== undefined && [priority(value, prefix), h("span", { class: "quiet" }, ` (${scaleOf(prefix)})`)];
}

/** Such as "worker: 2 replicas, each with 8 × A100, 32 cores". @param {Pick<Job, "replicas" | "minReplicas" | "resources"> & {name?: string}} role */
function request({ name, replicas = 1, minReplicas, resources = {} }) {
  const { devices, deviceTypes, virtual, deviceMemory, cpu, memory } = resources;
  const types = [deviceTypes ?? "any type"].flat().join(" or ");
  const slice = virtual ?? deviceMemory;
  const amounts = [
    slice ? `${slice} of ${types}` : devices ? `${devices} × ${types}` : "no devices",
    cpu && counted(Number(cpu), "core"),
    memory && `${memory} of memory`,
  ];
  const size = replicas > 1 && `${minReplicas ? `${minReplicas} to ` : ""}${replicas} replicas, each with `;
  return h("div", null, name && `${name}: `, size, amounts.filter(Boolean).join(", "));
}

/** @param {Job} job */
function holdTerms({ adminHold, running }) {
  return ` ${running ? "It runs on, but will not start again" : "It will not start"} until ${adminHold ? "an admin releases it" : "it is released"}.`;
}

/** What awaits a job that the rules have told to stop. @param {Job} job */
function afterTheStop({ running, reserved }) {
  if (running?.stoppingTo === "end") {
    return "it ends for good";
  }
  return running?.stoppingTo && (reserved ? "it restarts on its reserved place" : "it is queued again");
}

/** @param {After} wanted */
function dependency({ job, outcome }) {
  return h("div", null, jobLink(job), outcome === "any" ? " has ended" : ` has ${outcome}`);
}
