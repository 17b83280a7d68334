// The console's names for what the server sends. .ci/console generates docket-api from the server's records.

type View = import("preact").ComponentChildren;
type Schemas = import("docket-api").components["schemas"];

type Placement = Schemas["Placement"];
type Reason = Schemas["Reason"];
type Decision = Schemas["GroupDecision"];
type LogEntry = Schemas["LogEntry"];
type Group = Schemas["Group"];
// A client may leave these fields out, or spell them otherwise. The server always writes them in this way.
type Job = Omit<Schemas["GroupJob"], "after"> & { running?: { since: string }; after?: After[] };
type After = { job: string; outcome: string };
type Devices = Schemas["NodeDevices"] & { type: string };
type Machine = Omit<Schemas["OverviewMachine"], "devices"> & {
  cpu?: number;
  memory?: string;
  devices?: Devices | Devices[];
};

type Overview = Omit<Schemas["Overview"], "nodes"> & { nodes: Machine[] };
type Named = Pick<Replica, "job" | "kind" | "tenant">;
type Replica = Schemas["OverviewReplica"];
type Waiting = Schemas["OverviewWaiting"];
type Quota = Schemas["QuotaUse"];
type Amounts = Quota["used"];
type Explanation = Schemas["Explanation"];
type Lane = Schemas["ExplanationLane"];
type Place = Schemas["ExplanationPlace"];
type RunningJob = Schemas["ExplanationRunningJob"];
type Refusal = Schemas["Refusal"];
type RulesStatus = Schemas["RulesStatus"];
type Revision = Schemas["RevisionsRevision"];
type RuleIndex = Schemas["RuleIndex"];
type Rule = Schemas["RuleIndexRule"];
type Sources = Schemas["Sources"];
type RevisionDiff = Schemas["RevisionDiff"];
type Shadow = Schemas["ShadowStatus"];
type KubeStatus = Schemas["KubeStatus"];
type Caller = Schemas["ConsoleResourceCaller"];
type Answer = Schemas["Answer"];
type Case = Schemas["WhatIfRequestCase"];
type Comparison = Schemas["Comparison"];

/** What every page knows of the server, as of the last second. */
type Pulse = { rules: RulesStatus; groups: string[]; tick: number };

/** A group as its pages show it. With `past`, the overview is of an earlier round. `version` changes whenever the overview may. */
type Scene = { group: Group; overview: Overview; version: string; past: boolean; pulse: Pulse };

/** One mistake in a text that was sent. `source` says which text, if there were several. */
type Mistake = { source?: string; line?: number; path: string; message: string };
