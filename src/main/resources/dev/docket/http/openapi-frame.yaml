# The parts of the OpenAPI description that no resource or record has. OpenApi.java adds the paths and the schemas.
openapi: 3.1.0
info:
  title: Docket
  version: v1
  description: >-
    Decides which jobs start, wait or are evicted on a GPU or NPU cluster. Any body may be JSON or YAML. Names and ids go
    into paths percent-encoded. A 503 acknowledges nothing, and every call on a group is safe to repeat, given
    an `Idempotency-Key` for a job without an id and `run` for a requeue. The schemas
    give the plain spelling; other letter case, and one value in place of a list, are read too.
security: [{bearer: [reader]}, {}]
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: >-
        A token of the server or of its OpenID Connect provider, with the role reader, submitter or admin.
        Each role includes those before it.
  # By the names that the resources' methods give them.
  parameters:
    group: {name: group, in: path, required: true, description: 'Up to 63 letters, digits, `.`, `_` and `-`.', schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    revision: {name: revision, in: path, required: true, schema: {type: string}}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: For 24 hours, a repeat with this key by the same caller gets the jobs of the first call, and submits nothing.
      schema: {type: string, minLength: 1, maxLength: 255}
    lastEventId: {name: Last-Event-ID, in: header, schema: {type: integer}}
  headers:
    Retry-After: {description: Seconds to wait., schema: {type: integer}}
  # Each example is shown wherever the schema that it names is used. Tests hold them to what a server answers.
  examples:
    RingsSnapshot:
      x-schema: Snapshot
      summary: Two chips go on the ring that they fill
      value:
        nodes:
          - {name: npu-1, devices: {type: Ascend910, count: 8, unhealthy: [6, 7]}}
        jobs:
          - {id: train, resources: {devices: 2}}
    RingsAnswer:
      x-schema: Answer
      value:
        revision: bcb453be9a94
        decisions:
          - job: train
            action: start
            priority: 0
            placements: [{node: npu-1, devices: [4, 5], group: A}]
            rules: ['Up to 4 chips come from one ring, in the group that the HCCS table gives']
        warnings: []
    PreemptionSnapshot:
      x-schema: Snapshot
      summary: A service evicts a task of lower priority
      value:
        now: '2026-03-02T10:00:00Z'
        nodes:
          - {name: gpu-1, devices: {type: A100, count: 2}}
        jobs:
          - {id: etl, priority: 5, resources: {devices: 2}, running: {placements: [{node: gpu-1, devices: [0, 1]}]}}
          - {id: chat, kind: service, priority: 0, resources: {devices: 1}}
    PreemptionAnswer:
      x-schema: Answer
      value:
        revision: bcb453be9a94
        decisions:
          - job: etl
            action: preempt
            by: chat
            priority: 5
            reason: {code: preempted, message: this task (P5) makes room for service chat (P0)}
            rules: [A service may evict a task of lower priority]
          - job: chat
            action: start
            priority: 0
            placements: [{node: gpu-1, devices: [0]}]
            rules: ['With devices, pack: take the node with the least device capacity free']
          - job: etl
            action: wait
            priority: 5
            reason: {code: no-room, message: needs 2 A100 devices; the closest is gpu-1 with 1 free}
            rules: ['FIFO: a job that cannot start holds everything behind it']
        warnings: []
    GroupRequest: {x-schema: GroupSettings, value: {policy: {ResourceRule: {DefaultPriority: 5}}}}
    GroupAnswer:
      x-schema: Group
      value:
        name: research
        policy: {ResourceRule: {DefaultPriority: 5}}
        keep: {decisions: 100000, endedJobs: 100000, history: 7d}
        policyHash: 97ba3b79861f440d
        status:
          nodes: 0
          waiting: 0
          running: 0
          stopping: 0
          lastSeq: 0
          round: {time: '2026-03-02T10:00:00Z', revision: bcb453be9a94, warnings: []}
    NodeRequest: {x-schema: NodeFields, value: {devices: {type: A100, count: 2}}}
    NodeAnswer: {x-schema: GroupNode, value: {name: gpu-1, devices: {type: A100, count: 2}, jobs: []}}
    JobRequest: {x-schema: Job, value: {id: etl, resources: {devices: 1}}}
    JobAnswer:
      x-schema: GroupJob
      value:
        id: etl
        kind: task
        submittedAt: '2026-03-02T10:00:00Z'
        queuedAt: '2026-03-02T10:00:00Z'
        replicas: 1
        resources: {devices: 1}
        history: {runs: 1, evictions: 0}
        running: {since: '2026-03-02T10:00:00Z', placements: [{node: gpu-1, devices: [0]}]}
        state: running
        settledPriority: 5
        runs: 1
        decision:
          job: etl
          action: start
          priority: 5
          placements: [{node: gpu-1, devices: [0]}]
          rules: ['With devices, pack: take the node with the least device capacity free']
    LogAnswer:
      x-schema: LogPage
      value:
        decisions:
          - seq: 1
            time: '2026-03-02T10:00:00Z'
            revision: bcb453be9a94
            job: etl
            action: start
            priority: 5
            placements: [{node: gpu-1, devices: [0]}]
            rules: ['With devices, pack: take the node with the least device capacity free']
            run: 1
        last: 1
