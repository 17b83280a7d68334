// What the server sends, as far as the console reads it. META-INF/openapi.yaml has the whole of the public routes.

type View = import("preact").ComponentChildren;

type Placement = { node: string; devices: number[]; role?: string; group?: string; stoppingFor?: string };
type Reason = { code: string; message: string };
type Decision = {
  job: string;
  action: string;
  by?: string;
  priority?: number;
  placements?: Placement[];
  reserved?: Placement[];
  reason?: Reason;
  expectedStart?: string;
  rules?: string[];
};
type LogEntry = Decision & { seq: number; time: string; revision?: string };

type Group = {
  name: string;
  status: {
    nodes: number;
    waiting: number;
    running: number;
    stopping: number;
    lastSeq: number;
    round?: { time: string; revision: string; warnings: string[]; failure?: string };
  };
};
type Job = {
  id: string;
  kind: string;
  state: string;
  tenant?: string;
  tags?: Record<string, string>;
  runs: number;
  stopBy?: string;
  decision?: Decision;
  running?: { since: string; placements: Placement[] };
};

type Named = { job: string; kind: string; tenant?: string };
type Replica = Named & { devices: number[]; share: number; stopping?: boolean };
type Waiting = Named & { quota?: string; lanes: (string | null)[]; priority?: number; reason?: Reason };
type Machine = {
  name: string;
  cpu?: number;
  memory?: string;
  devices?: { type: string; count: number; unhealthy?: number[]; offNetwork?: number[] };
  labels?: Record<string, string>;
  taints?: { key: string; value?: string; effect: string }[];
  unschedulable?: boolean;
  rings: number[][];
  usedCpu: number;
  usedMemory: number;
  replicas: Replica[];
};
type Amounts = Record<string, number>;
type Quota = { name: string; parent?: string; jobs: number; used: Amounts; guaranteed: Amounts; max: Amounts };
type Overview = {
  revision: string;
  queueMode: string;
  priorityPrefix: string;
  lowestPriority: number;
  highestPriority: number;
  nodes: Machine[];
  queue: Waiting[];
  quotas: Quota[];
};

type Lane = {
  deviceType?: string;
  state: string;
  by?: string;
  message?: string;
  rules: string[];
  nodes: number;
  ruledOut: { cause: string; rules: string[]; nodes: number; example: string }[];
};
type Place = Placement & { scores: { step?: number; rule: string; value: number }[] };
type RunningJob = { job: string; verdict: string; why: string; rules: string[] };
type Explanation = {
  revision: string;
  job: string;
  decisions: Decision[];
  priority: { value: number; source: string; inQueue: number; rules: string[] };
  ahead?: number;
  quotas?: Quota[];
  lanes?: Lane[];
  best?: Place[];
  runningJobs?: RunningJob[];
  wouldStart: string[];
};

type Refusal = { at: string; stage: string; revision?: string; message: string };
type RulesStatus = {
  revision: string;
  since: string;
  folders: string[];
  previous?: string;
  pinned?: { automatic: boolean; reason: string };
  failure?: Refusal;
};
type Revision = {
  revision: string;
  loadedAt: string;
  previous?: string;
  live: boolean;
  rolledBackAutomatically: boolean;
};
type Rule = { name: string; file: string; line: number; firings?: number; decisions?: number };
type Sources = { files: { name: string; path: string; text: string }[] };
type RevisionDiff = { files: { name: string; diff: string }[] };
type Shadow = {
  folders: string[];
  revision?: string;
  failure?: Refusal;
  rounds: Record<string, number>;
  differences: {
    at: string;
    liveRevision: string;
    error?: string;
    changedJobs: number;
    changes: { job: string; live: Decision[]; shadow: Decision[] }[];
  }[];
};

type Caller = { open: boolean; name: string; role: string; tenant?: string };

type Answer = { revision: string; decisions: Decision[]; warnings: string[] };
type Case = { snapshot: string; policy: string };
type Comparison = {
  priorityPrefixBefore: string;
  priorityPrefix: string;
  answer: Answer;
  added: string[];
  removed: string[];
  changes: { job: string; before: Decision[]; after: Decision[] }[];
};

/** What every page knows of the server, as of the last second. */
type Pulse = { rules: RulesStatus; groups: string[]; tick: number };
