// What the pages of a resource group share: its overview, its warnings and its panels.

import { withCaller } from "../access/token.js";
import { address } from "../common/address.js";
import { ask, path } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { panel } from "../common/panel.js";
import { notice, warnings } from "../common/parts.js";
import { jobDetails } from "../jobs/job.js";
import { Submission } from "../jobs/submission.js";
import { nodeDetails } from "../nodes/node.js";
import { h } from "../preact.js";
import { pastRound, stepBack } from "../trends/rounds.js";
import { kubernetes, pastExplanation } from "./kubernetes.js";

/** @param {string} name @param {Pulse} pulse @param {(scene: Scene) => View} page */
export function groupFrame(name, pulse, page) {
  return fetched({
    key: name,
    version: pulse.tick,
    load: () => ask(path`v1/groups/${name}`),
    show: (/** @type {Group} */ group) => {
      const round = address().view.get("round");
      /** @param {Scene} scene */
      const show = (scene) => [page(scene), details(scene)];
      if (round !== null) {
        return pastRound(group, round, (then) => show({ ...then, past: true, pulse }));
      }
      // Every change to a group is followed by a round.
      const version = JSON.stringify(group.status);
      return [
        stepBack(group),
        troubles(group, pulse),
        fetched({
          key: "now",
          version,
          load: () => ask(path`console/data/groups/${name}`),
          show: (/** @type {Overview} */ overview) => show({ group, overview, version, past: false, pulse }),
        }),
      ];
    },
  });
}

/** @param {Group} group @param {Pulse} pulse */
function troubles({ status: { round, mirrorOf } }, { tick }) {
  return [
    round?.failure && notice("bad", "Nothing is scheduled, because the rounds fail: ", round.failure),
    (round?.setAside ?? []).map(({ job, message }) => notice("bad", `Job ${job} is set aside: `, message)),
    warnings(round?.warnings ?? []),
    mirrorOf && kubernetes(tick),
  ];
}

/** @param {Scene} scene */
function details(scene) {
  const { group, overview, past } = scene;
  const open = address().panel;
  const [job, node, at] = [open.get("job"), open.get("node"), open.get("at")];
  if (job !== null && at !== null) {
    return panel(`Job ${job}`, pastExplanation(group.name, job, at, overview.priorityPrefix));
  }
  if (job !== null) {
    return panel(`Job ${job}`, jobDetails(scene, job));
  }
  if (node !== null) {
    return panel(`Node ${node}`, nodeDetails(scene, node));
  }
  return (
    open.has("submit") &&
    !group.status.mirrorOf &&
    !past &&
    panel(
      "Submit a job",
      withCaller(({ tenant }) => h(Submission, { group: group.name, overview, tenant })),
    )
  );
}
