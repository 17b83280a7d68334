openapi: 3.1.0
info:
  title: Docket
  version: v1
  description: Decides which jobs start, wait or are evicted on a GPU or NPU cluster.
paths:
  /v1/decisions:
    post:
      operationId: decide
      summary: Decide one round
      description: >-
        Stateless: the same snapshot and rules give the same bytes. The body may be JSON or YAML whatever its content
        type. The schemas give the plain spelling; other letter case, and one value in place of a list, are read too.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Snapshot'}
            examples:
              rings: {$ref: '#/components/examples/RingsSnapshot'}
              preemption: {$ref: '#/components/examples/PreemptionSnapshot'}
          application/yaml:
            schema: {$ref: '#/components/schemas/Snapshot'}
      responses:
        '200':
          description: The decisions.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Answer'}
              examples:
                rings: {$ref: '#/components/examples/RingsAnswer'}
                preemption: {$ref: '#/components/examples/PreemptionAnswer'}
        '400': {$ref: '#/components/responses/Problem', description: The snapshot has mistakes; `errors` lists them.}
        '408': {$ref: '#/components/responses/Problem', description: The body took too long to arrive.}
        '413': {$ref: '#/components/responses/Problem', description: The snapshot is over a limit.}
        '415': {$ref: '#/components/responses/Problem', description: The body is compressed.}
        '422': {$ref: '#/components/responses/Problem', description: The rules in force cannot decide this snapshot.}
        '500': {$ref: '#/components/responses/Problem', description: 'A rule misbehaved, or the server has a fault.'}
        '503':
          description: The server is overloaded.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema: {type: integer}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/explanations:
    post:
      operationId: explain
      summary: Explain how one job fares in a round
      parameters: [{name: job, in: query, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Snapshot'}}
          application/yaml: {schema: {$ref: '#/components/schemas/Snapshot'}}
      responses:
        '200':
          description: The explanation.
          content: {application/json: {schema: {$ref: '#/components/schemas/Explanation'}}}
        '422': {$ref: '#/components/responses/Problem', description: 'There is no such job, or the rules cannot decide this snapshot.'}
        default: {$ref: '#/components/responses/Problem', description: As for /v1/decisions.}
  /v1/rules:
    get:
      operationId: rulesStatus
      summary: The live revision
      responses:
        '200':
          description: Its status.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesStatus'}}}
  /v1/rules/revisions:
    get:
      operationId: listRevisions
      summary: The revisions that are kept
      responses:
        '200':
          description: Newest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/Revisions'}}}
  /v1/rules/revisions/{revision}:
    get:
      operationId: revisionSources
      summary: The files of one revision
      parameters: [{name: revision, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: Every file, the shipped ones included.
          content: {application/json: {schema: {$ref: '#/components/schemas/Sources'}}}
        '404': {$ref: '#/components/responses/Problem', description: It is not kept.}
  /v1/rules/reload:
    post:
      operationId: reload
      summary: Load the folders now, which ends a rollback
      security: [{adminToken: []}]
      responses:
        '200':
          description: The folders are live.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesStatus'}}}
        '400': {$ref: '#/components/responses/Problem', description: There is a body or an unknown parameter.}
        '401': {$ref: '#/components/responses/Problem', description: The admin token is missing or wrong.}
        '422': {$ref: '#/components/responses/Problem', description: They were refused; see `failure`.}
  /v1/rules/rollback:
    post:
      operationId: rollBack
      summary: Return to a kept revision until the folders change
      security: [{adminToken: []}]
      parameters: [{name: revision, in: query, description: 'Default: the one before.', schema: {type: string}}]
      responses:
        '200':
          description: That revision is live.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesStatus'}}}
        '400': {$ref: '#/components/responses/Problem', description: There is a body or an unknown parameter.}
        '401': {$ref: '#/components/responses/Problem', description: The admin token is missing or wrong.}
        '404': {$ref: '#/components/responses/Problem', description: It is not kept.}
        '422': {$ref: '#/components/responses/Problem', description: It cannot be restored; see `failure`.}
  /v1/rules/shadow:
    get:
      operationId: shadowStatus
      summary: How the shadow rules compare
      responses:
        '200':
          description: Counts and the latest differences.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShadowStatus'}}}
components:
  securitySchemes:
    adminToken: {type: http, scheme: bearer}
  responses:
    Problem:
      description: An RFC 9457 problem document.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  schemas:
    Snapshot:
      type: object
      properties:
        now: {type: string, format: date-time, description: 'Default: the current time.'}
        policy:
          type: [object, string]
          description: A TI-ONE or PAI policy document, or its text. Left out, TI-ONE's defaults apply.
        nodes: {type: array, items: {$ref: '#/components/schemas/Node'}}
        jobs: {type: array, items: {$ref: '#/components/schemas/Job'}}
    Node:
      type: object
      required: [name]
      properties:
        name: {type: string}
        cpu: {$ref: '#/components/schemas/Quantity', description: Cores. Not limited if left out.}
        memory: {$ref: '#/components/schemas/Quantity', description: Bytes. Not limited if left out.}
        devices:
          type: object
          properties:
            type: {type: string, examples: [Ascend910, A100]}
            count: {type: integer, minimum: 0, description: Ids run from 0 to count - 1.}
            unhealthy: {$ref: '#/components/schemas/DeviceIds'}
        labels: {$ref: '#/components/schemas/Labels'}
        taints:
          type: array
          items:
            type: object
            properties:
              key: {type: string}
              value: {type: string}
              effect: {$ref: '#/components/schemas/TaintEffect'}
        unschedulable: {type: boolean, default: false}
    Job:
      type: object
      required: [id]
      properties:
        id: {type: string}
        kind: {type: string, enum: [task, service, notebook], default: task}
        tenant: {type: string}
        tags: {$ref: '#/components/schemas/Labels'}
        priority: {type: [integer, string], description: On the policy's own scale., examples: [3, P3]}
        submittedAt: {type: string, format: date-time, description: 'Default: now.'}
        queuedAt: {type: string, format: date-time, description: 'When it last joined the queue. Default: submittedAt.'}
        replicas: {type: integer, minimum: 1, default: 1, description: All start together or none does.}
        onePerNode: {type: boolean, default: false}
        preemptible: {type: boolean, default: true}
        resources: {$ref: '#/components/schemas/Resources'}
        roles:
          type: array
          description: The unlike parts of a job, in place of replicas and resources.
          items:
            type: object
            properties:
              name: {type: string}
              replicas: {type: integer, minimum: 1, default: 1}
              resources: {$ref: '#/components/schemas/Resources'}
        nodeSelector: {$ref: '#/components/schemas/Labels'}
        tolerations:
          type: array
          items:
            type: object
            properties:
              key: {type: string}
              operator: {type: string, enum: [Equal, Exists], default: Equal}
              value: {type: string}
              effect: {$ref: '#/components/schemas/TaintEffect'}
        running:
          type: object
          description: Left out while the job waits.
          properties:
            since: {type: string, format: date-time, description: 'Default: submittedAt.'}
            placements: {type: array, items: {$ref: '#/components/schemas/Placement'}}
    Resources:
      type: object
      description: What each replica needs.
      properties:
        cpu: {$ref: '#/components/schemas/Quantity'}
        memory: {$ref: '#/components/schemas/Quantity'}
        devices: {type: number, minimum: 0, description: 'A whole number, or a share of one device such as 0.25.'}
        deviceTypes: {type: array, items: {type: string}, description: Any type if left out.}
        virtual: {type: string, description: An Ascend vNPU template., examples: [vir04]}
    Quantity: {type: [number, string], description: A Kubernetes quantity., examples: [8, 500m, 32Gi]}
    Labels: {type: object, additionalProperties: {type: string}}
    DeviceIds: {type: array, items: {type: integer, minimum: 0}}
    TaintEffect: {type: string, enum: [NoSchedule, PreferNoSchedule, NoExecute]}
    Placement:
      type: object
      description: Where one replica is or goes.
      required: [node]
      properties:
        node: {type: string}
        devices: {$ref: '#/components/schemas/DeviceIds'}
        role: {type: string}
        group: {type: string, description: 'The affinity group, on hardware with rings.'}
    Answer:
      type: object
      required: [revision, decisions, warnings]
      properties:
        revision: {type: string, description: A hash of the rules' content.}
        decisions:
          type: array
          description: Evictions and starts in the order to carry them out, then waits in queue order, then rejections.
          items: {$ref: '#/components/schemas/Decision'}
        warnings: {type: array, items: {type: string}}
    Decision:
      type: object
      required: [job, action, priority, rules]
      properties:
        job: {type: string}
        action: {type: string, enum: [preempt, start, wait, reject]}
        by: {type: string, description: 'The preemptor of an evicted job, or the holder of a held one.'}
        priority: {type: integer, description: On the policy's own scale.}
        placements: {type: array, items: {$ref: '#/components/schemas/Placement'}}
        reason:
          type: object
          required: [code, message]
          properties:
            code:
              type: string
              description: Rules may add codes of their own.
              examples: [no-room, fragmented, held, never-fits, preempted, invalid-request]
            message: {type: string}
        rules: {type: array, items: {type: string}, description: The names of the rules behind the decision.}
    Texts: {type: array, items: {type: string}}
    Decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    Explanation:
      type: object
      description: A job that was not in the queue has no ahead, lanes, best or runningJobs.
      required: [revision, job, decisions, priority, wouldStart]
      properties:
        revision: {type: string}
        job: {type: string}
        decisions: {$ref: '#/components/schemas/Decisions'}
        priority:
          type: object
          properties:
            value: {type: integer}
            source: {type: string}
            inQueue: {type: integer, description: With any promotion.}
            rules: {$ref: '#/components/schemas/Texts'}
        ahead: {type: integer, description: Waiting jobs before it.}
        lanes:
          type: array
          items:
            type: object
            properties:
              deviceType: {type: string}
              state: {type: string, examples: [open, held, refused, absent, too-small]}
              by: {type: string}
              message: {type: string}
              rules: {$ref: '#/components/schemas/Texts'}
              nodes: {type: integer}
              ruledOut:
                type: array
                items:
                  type: object
                  properties:
                    cause: {type: string}
                    rules: {$ref: '#/components/schemas/Texts'}
                    nodes: {type: integer}
                    example: {type: string}
        best:
          type: array
          items:
            allOf: [{$ref: '#/components/schemas/Placement'}]
            properties:
              offeredBy: {type: string}
              scores:
                type: array
                items: {type: object, properties: {step: {type: integer}, rule: {type: string}, value: {type: number}}}
        runningJobs:
          type: array
          items:
            type: object
            properties:
              job: {type: string}
              verdict: {type: string, examples: [evicted, spared, protected, elsewhere]}
              why: {type: string}
              rules: {$ref: '#/components/schemas/Texts'}
        wouldStart: {$ref: '#/components/schemas/Texts'}
    RulesStatus:
      type: object
      required: [revision, since, folders]
      properties:
        revision: {type: string}
        since: {type: string, format: date-time}
        folders: {$ref: '#/components/schemas/Texts'}
        previous: {type: string, description: Where a rollback would lead.}
        pinned:
          type: object
          description: Present while a rollback holds.
          properties: {automatic: {type: boolean}, reason: {type: string}}
        failure: {$ref: '#/components/schemas/Refusal'}
    Refusal:
      type: object
      description: Why the folders, as they stand, are not in use.
      required: [at, stage, message, errors]
      properties:
        at: {type: string, format: date-time}
        stage: {type: string, enum: [read, compile, test, smoke, store]}
        revision: {type: string}
        message: {type: string}
        errors:
          type: array
          items:
            type: object
            required: [message]
            properties: {file: {type: string}, line: {type: integer}, column: {type: integer}, message: {type: string}}
    Revisions:
      type: object
      properties:
        revisions:
          type: array
          items:
            type: object
            required: [revision, loadedAt, live, rolledBackAutomatically]
            properties:
              revision: {type: string}
              loadedAt: {type: string, format: date-time}
              previous: {type: string}
              live: {type: boolean}
              rolledBackAutomatically: {type: boolean}
    Sources:
      type: object
      properties:
        revision: {type: string}
        files:
          type: array
          items: {type: object, properties: {name: {type: string}, path: {type: string}, text: {type: string}}}
    ShadowStatus:
      type: object
      required: [folders, rounds, differences]
      properties:
        folders: {$ref: '#/components/schemas/Texts', description: Empty without shadow rules.}
        revision: {type: string}
        failure: {$ref: '#/components/schemas/Refusal'}
        rounds:
          type: object
          properties: {same: {type: integer}, different: {type: integer}, failed: {type: integer}, dropped: {type: integer}}
        differences:
          type: array
          items:
            type: object
            properties:
              at: {type: string, format: date-time}
              liveRevision: {type: string}
              shadowRevision: {type: string}
              error: {type: string, description: Why the shadow rules gave no answer.}
              changedJobs: {type: integer}
              changes:
                type: array
                maxItems: 20
                items:
                  type: object
                  properties:
                    job: {type: string}
                    live: {$ref: '#/components/schemas/Decisions'}
                    shadow: {$ref: '#/components/schemas/Decisions'}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, format: uri, examples: ['urn:docket:problem:bad-input']}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        failure: {$ref: '#/components/schemas/Refusal'}
        errors:
          type: array
          items:
            type: object
            required: [path, message]
            properties:
              path: {type: string, description: Empty for the whole document., examples: ['jobs[0].resources.cpu']}
              line: {type: integer, minimum: 1}
              message: {type: string}
  examples:
    RingsSnapshot:
      summary: Two chips go on the ring that they fill
      value:
        nodes:
          - {name: npu-1, devices: {type: Ascend910, count: 8, unhealthy: [6, 7]}}
        jobs:
          - {id: train, resources: {devices: 2}}
    RingsAnswer:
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
      summary: A service evicts a task of lower priority
      value:
        now: '2026-03-02T10:00:00Z'
        nodes:
          - {name: gpu-1, devices: {type: A100, count: 2}}
        jobs:
          - {id: etl, priority: 5, resources: {devices: 2}, running: {placements: [{node: gpu-1, devices: [0, 1]}]}}
          - {id: chat, kind: service, priority: 0, resources: {devices: 1}}
    PreemptionAnswer:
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
