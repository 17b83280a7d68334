# The definitions from which `docket schema` assembles each JSON Schema (draft 7).
# They describe the documented spelling. The readers forgive more, such as any letter case.

snapshot:
  description: A cluster at one instant, with its running and waiting jobs.
  type: object
  additionalProperties: false
  properties:
    now: {description: "The only clock that rules read, as in 2026-03-02T10:00:00Z. Default: the current time.", type: string}
    policy:
      description: "A policy document, or a string with its text. Default: TI-ONE's defaults."
      anyOf: [{$ref: "#/definitions/policy"}, {type: string}]
    nodes: {description: The machines., type: array, items: {$ref: "#/definitions/node"}}
    jobs: {description: Running and waiting jobs. Their order breaks ties in the queue., type: array, items: {$ref: "#/definitions/job"}}

node:
  type: object
  additionalProperties: false
  required: [name]
  properties:
    name: {description: Unique among the nodes., type: &text [string, number, boolean]}
    cpu: {description: "Cores, as in 8 or 500m. Default: not limited.", type: &amount [number, string], minimum: 0}
    memory: {description: "As in 768Gi. Default: not limited.", type: *amount, minimum: 0}
    devices:
      description: The node's accelerators, all of one type.
      type: object
      additionalProperties: false
      properties:
        type: {description: "Compared without case, spaces, -, _ or a vendor prefix.", type: *text, examples: [A100, Ascend910]}
        count: {description: Ids are 0 to count - 1., type: integer, minimum: 0, maximum: 128}
        unhealthy: {description: Ids that take no new work., type: array, items: &id {type: integer, minimum: 0}}
        offNetwork: {description: Ids that take no job of several replicas., type: array, items: *id}
    counters: {description: "How much it has of other things, such as pods.", type: object, additionalProperties: &count {type: *amount, minimum: 0}}
    labels: {description: Matched by a job's nodeSelector. Case-sensitive., type: object, additionalProperties: {type: *text}}
    taints: {description: "Keep off the jobs that do not tolerate them, as in Kubernetes.", type: array, items: {$ref: "#/definitions/taint"}}
    unschedulable: {description: True cordons the node., type: boolean, default: false}

taint:
  type: object
  additionalProperties: false
  required: [key]
  properties:
    key: {description: Matched by a toleration's key., type: *text}
    value: {description: Matched by a toleration's value., type: *text}
    effect: {description: PreferNoSchedule keeps no job off., enum: &effects [NoSchedule, NoExecute, PreferNoSchedule], default: NoSchedule}
    timeAdded: {description: Accepted and ignored.}

toleration:
  type: object
  additionalProperties: false
  properties:
    key: {description: The taint's key. Required unless the operator is Exists., type: *text}
    operator: {description: Exists tolerates any value., enum: [Equal, Exists], default: Equal}
    value: {description: "The taint's value, under Equal.", type: *text}
    effect: {description: "Default: every effect.", enum: *effects}
    tolerationSeconds: {description: Accepted and ignored.}

job:
  type: object
  additionalProperties: false
  required: [id]
  properties:
    id: {description: Unique among the jobs., type: *text}
    kind: {description: Decides whom it may evict and who may evict it., enum: [task, service, notebook], default: task}
    tenant: {description: The team that owns it., type: *text}
    tags: {description: "Matched by the policy's TaskRules, in any letter case.", type: object, additionalProperties: {type: *text}}
    priority: {description: "On the policy's scale: P0 (highest) to P9 for TI-ONE, 1 to 9 (highest) for PAI.", type: &level [integer, string], pattern: &priority "^[Pp]?-?[0-9]+$"}
    submittedAt: {description: "Default: now.", type: string}
    queuedAt: {description: "When it last joined the queue. Default: submittedAt.", type: string}
    replicas: &replicas {description: "All start together or none does, unless minReplicas is less.", type: integer, minimum: 1, default: 1}
    minReplicas: &minReplicas {description: "The fewest that it can run with. Default: replicas.", type: integer, minimum: 1}
    onePerNode: {description: No two replicas on one node., type: boolean, default: false}
    preemptible: {description: False means never a victim., type: boolean, default: true}
    resources: {$ref: "#/definitions/resources"}
    roles:
      description: "Unlike parts, in place of replicas and resources."
      type: array
      items:
        type: object
        additionalProperties: false
        properties:
          name: {description: Unique within the job., type: *text}
          replicas: *replicas
          minReplicas: *minReplicas
          nodeSelector: {description: Added to the job's., type: object, additionalProperties: {type: *text}}
          tolerations: {description: Added to the job's., type: array, items: {$ref: "#/definitions/toleration"}}
          resources: {$ref: "#/definitions/resources"}
    nodeSelector: {description: Labels that a node must have., type: object, additionalProperties: {type: *text}}
    tolerations: {description: "The taints that it accepts, as in Kubernetes.", type: array, items: {$ref: "#/definitions/toleration"}}
    keepWithin: {description: "A node label, such as rack, of which all its nodes share one value.", type: *text}
    timeLimit: {description: "How long it runs at most, as in 2h. Backfill plans by it.", type: *amount, minimum: 0}
    running:
      description: Left out for a waiting job.
      type: object
      additionalProperties: false
      properties:
        since: {description: "Default: submittedAt.", type: string}
        placements: {description: One entry for each replica., type: array, items: {$ref: "#/definitions/placement"}}
        stoppingFor: {description: "The job that has evicted it, if it has not stopped yet.", type: *text}
    reserved: {description: "The place that is kept for a waiting job while its victims stop, as its last decision gave it.", type: array, items: {$ref: "#/definitions/placement"}}

resources:
  description: What each replica asks for.
  type: object
  additionalProperties: false
  properties:
    cpu: {description: "Cores, as in 8 or 500m.", type: *amount, minimum: 0}
    memory: {description: As in 32Gi. A bare number is bytes., type: *amount, minimum: 0}
    devices: {description: "A whole number, or a share of one device below 1.", type: *amount, minimum: 0}
    deviceTypes: {description: "The types that it accepts. Default: any.", type: array, items: {type: *text}}
    counters: {description: How much it takes of the node's counters., type: object, additionalProperties: *count}
    virtual: {description: An Ascend vNPU template., type: string, examples: [vir02, vir04, vir08, vir16]}

placement:
  type: object
  additionalProperties: false
  properties:
    node: &placedNode {description: A node of the snapshot., type: *text}
    devices: &placedDevices {description: The ids of the devices that the replica holds., type: array, items: *id}
    role: &placedRole {description: The replica's role., type: *text}
    group: &placedGroup {description: "The affinity group, on hardware with rings.", type: string}
    stoppingFor: {description: "The job that has taken this surplus replica, if it has not stopped yet.", type: *text}

policy:
  description: "A TI-ONE or PAI policy document, with Docket's Options."
  type: object
  additionalProperties: false
  dependencies:
    QueueStrategy: {not: {anyOf: [{required: [Version]}, {required: [ResourceRule]}, {required: [TaskRules]}]}}
  properties:
    Version: {description: TI-ONE's document version., type: [string, number], default: "1.0"}
    ResourceRule:
      description: TI-ONE's defaults for the whole cluster.
      type: object
      additionalProperties: false
      properties:
        DefaultPriority: {description: For a job with no matching tags and no priority of its own., type: *level, pattern: "^[Pp]?[0-9]$", minimum: 0, maximum: 9, default: 0}
        DefaultQueue: {description: "0 is fifo, 1 priority-traversal, 2 traversal.", enum: [0, 1, 2, "0", "1", "2"], default: 0}
        Preempted: {description: 0 leaves running jobs alone., enum: &switch [0, 1, "0", "1", false, true], default: 1}
        PreemptedRule:
          description: Overrides Preempted for the kinds that it names.
          type: object
          additionalProperties: false
          properties:
            TrainingTask: {description: 1 if a task may be a victim., enum: *switch}
            ServiceGroup: {description: 1 if a service may be a victim., enum: *switch}
    TaskRules: {description: TI-ONE's priorities by tag. The first entry that matches wins., type: array, items: {$ref: "#/definitions/taskRule"}}
    QueueStrategy:
      description: PAI's queue policy. It cannot stand beside TI-ONE's keys.
      enum: [PaiStrategyStrictFIFO, PaiStrategyRoundRobin, PaiStrategyBalance, PaiStrategyIntelligent, fifo, round-robin, balance, intelligent]
    Options: {$ref: "#/definitions/options"}

taskRule:
  type: object
  additionalProperties: false
  required: [AttrRules, ScheduleRule]
  properties:
    AttrRules:
      description: "The tags that a job must have, all of them."
      type: array
      minItems: 1
      items:
        type: object
        additionalProperties: false
        required: [Key, Value]
        properties:
          ValueType: {description: There is one type., enum: [Tag], default: Tag}
          Key: {description: "The tag's key, in any letter case.", type: *text}
          Value: {description: "The tag's value, in any letter case.", type: *text}
    ScheduleRule:
      description: What a matching task or service gets.
      type: object
      additionalProperties: false
      required: [Priority]
      properties:
        Priority: {description: P0 (highest) to P9., type: *level, pattern: "^[Pp]?[0-9]$", minimum: 0, maximum: 9}

options:
  description: "Docket's own settings, in either vendor's document."
  type: object
  additionalProperties: false
  properties:
    queue: {description: "A queue mode that the rules declare. Default: the document's.", type: string, examples: [fifo, priority-traversal, traversal, balance, intelligent]}
    balanceTimeout: {description: How long a job that cannot start holds the queue under balance., type: *amount, minimum: 0, default: 5m}
    promotionInterval: {description: The wait that earns one step of priority under intelligent., type: *amount, minimum: 1, default: 10m}
    preempt: {description: "Turns preemption on or off. Default: the document's.", type: boolean}
    gracePeriod: {description: "How long a victim may take to stop. With 0, its room is free at once.", type: *amount, minimum: 0, default: 0}
    placement: {description: A placement that the rules declare., type: string, default: pack, examples: [pack, least-fragmentation]}
    params: {description: Free values for your own rules., type: object}
    minRuntime: {description: A job is no victim until it has run this long., type: *amount, minimum: 0, default: 0}
    backfill: {description: Lets a held job start if that cannot delay its holder., type: boolean, default: false}
    quotas: {description: The teams' shares of the cluster. A job's tenant names its quota., type: array, items: {$ref: "#/definitions/quota"}}

quota:
  type: object
  additionalProperties: false
  required: [name]
  properties:
    name: {description: Unique among the quotas., type: *text}
    parent: {description: The quota that it is a part of., type: *text}
    weight: {description: "Its part of the idle room, against its siblings.", type: *amount, exclusiveMinimum: 0, default: 1}
    guaranteed: {description: "What it can take back from others, by device type, devices, cpu or memory.", type: object, additionalProperties: {type: *amount, minimum: 0}}
    max: {description: "The most that it may hold, by device type, devices, cpu or memory.", type: object, additionalProperties: {type: *amount, minimum: 0}}

test:
  description: Snapshots and the decisions expected of them.
  type: object
  additionalProperties: false
  required: [tests]
  properties:
    addRules: {description: "Rule files or folders, relative to this file, laid over the rules under test.", type: [string, array], items: {type: string}}
    tests: {description: The tests of this file., type: array, minItems: 1, items: {$ref: "#/definitions/case"}}

case:
  type: object
  additionalProperties: false
  required: [expect]
  oneOf: [{required: [given]}, {required: [snapshot]}]
  properties:
    name: {description: "Shown when the test fails, and matched by --filter.", type: *text}
    given: &given
      description: "A snapshot, or the path of one relative to this file."
      anyOf: [{$ref: "#/definitions/snapshot"}, {type: string}]
    snapshot: *given
    policy:
      description: "A policy document, or the path of one. It replaces the snapshot's own."
      anyOf: [{$ref: "#/definitions/policy"}, {type: string}]
    expect: {description: "The decisions, in any order. Only waits may be left out.", type: array, items: {$ref: "#/definitions/expectation"}}

expectation:
  description: Matches one decision on the fields that it names.
  type: object
  additionalProperties: false
  properties:
    job: {description: The job's id., type: *text}
    action: {description: What happens to the job., enum: [preempt, shrink, start, grow, wait, reject]}
    by: {description: "The job that evicts it, or that holds it.", type: *text}
    priority: {description: On the policy's scale., type: *level, pattern: *priority}
    placements:
      description: "One entry for each replica, in order."
      type: array
      items: &expectedReplica
        type: object
        additionalProperties: false
        properties: {node: *placedNode, devices: *placedDevices, role: *placedRole, group: *placedGroup}
    reserved: {description: The place that is kept for a job that waits., type: array, items: *expectedReplica}
    reason:
      description: "A code, or a code and a part of the message."
      type: [string, object]
      examples: &codes [no-room, fragmented, held, never-fits, quota, awaiting-victims, preempted, invalid-request]
      additionalProperties: false
      properties:
        code: {description: Rules may add codes of their own., type: string, examples: *codes}
        message: {description: Any part of the message., type: *text}
    expectedStart: {description: When a holder is expected to start., type: string}
    rules: {description: Some of the rules behind the decision., type: array, items: {type: string}}
