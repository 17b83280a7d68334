openapi: 3.1.0
info:
  title: Docket
  version: v1
  description: >-
    Decides which jobs start, wait or are evicted on a GPU or NPU cluster. Any body may be JSON or YAML. Names and ids go
    into paths percent-encoded. A 503 acknowledges nothing, and every call on a group is safe to repeat.
security: [{bearer: [reader]}, {}]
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
  /v1/rules/revisions/{revision}/rules:
    get:
      operationId: revisionRules
      summary: The rules of one revision, and for the live one how much each is used
      parameters: [{name: revision, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: By file and line.
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleIndex'}}}
        '404': {$ref: '#/components/responses/Problem', description: It is not kept.}
  /v1/rules/revisions/{revision}/diff:
    get:
      operationId: revisionDiff
      summary: What one revision changes
      parameters:
        - {name: revision, in: path, required: true, schema: {type: string}}
        - {name: from, in: query, description: 'The revision to compare with. Default: the live one.', schema: {type: string}}
      responses:
        '200':
          description: The files that differ.
          content: {application/json: {schema: {$ref: '#/components/schemas/RevisionDiff'}}}
        '404': {$ref: '#/components/responses/Problem', description: One of the two is not kept.}
  /v1/rules/reload:
    post:
      operationId: reload
      summary: Load the folders now, which ends a rollback
      security: [{bearer: [admin]}]
      responses:
        '200':
          description: The folders are live.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesStatus'}}}
        '400': {$ref: '#/components/responses/Problem', description: There is a body or an unknown parameter.}
        '401': {$ref: '#/components/responses/Problem', description: The token is missing or wrong.}
        '422': {$ref: '#/components/responses/Problem', description: They were refused; see `failure`.}
  /v1/rules/rollback:
    post:
      operationId: rollBack
      summary: Return to a kept revision until the folders change
      security: [{bearer: [admin]}]
      parameters: [{name: revision, in: query, description: 'Default: the one before.', schema: {type: string}}]
      responses:
        '200':
          description: That revision is live.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesStatus'}}}
        '400': {$ref: '#/components/responses/Problem', description: There is a body or an unknown parameter.}
        '401': {$ref: '#/components/responses/Problem', description: The token is missing or wrong.}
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
  /v1/groups:
    get:
      operationId: listGroups
      summary: The resource groups
      responses:
        '200': {description: By name., content: {application/json: {schema: {$ref: '#/components/schemas/Groups'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}:
    parameters: [{$ref: '#/components/parameters/Group'}]
    put:
      operationId: putGroup
      summary: Create a group, or replace its settings
      security: [{bearer: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GroupSettings'}
            examples: {group: {$ref: '#/components/examples/GroupRequest'}}
      responses:
        '200': {$ref: '#/components/responses/Group', description: Replaced.}
        '201': {$ref: '#/components/responses/Group', description: Created.}
        '409': {$ref: '#/components/responses/Problem', description: 'The other vendor''s scale would invert its jobs'' priorities, or the quotas would reject jobs that it has.'}
        '422': {$ref: '#/components/responses/Problem', description: The policy does not suit the rules in force.}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: getGroup
      summary: The settings, counts and last round
      responses:
        '200': {$ref: '#/components/responses/Group'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteGroup
      summary: Remove a group with its jobs and log
      security: [{bearer: [admin]}]
      parameters: [{name: force, in: query, schema: {type: boolean, default: false}}]
      responses:
        '204': {description: Removed.}
        '409': {$ref: '#/components/responses/Problem', description: 'It has jobs that have not ended, which needs `force`.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/nodes:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: listNodes
      summary: The nodes, each with its jobs
      responses:
        '200': {description: By name., content: {application/json: {schema: {$ref: '#/components/schemas/GroupNodes'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/nodes/{name}:
    parameters: [{$ref: '#/components/parameters/Group'}, {name: name, in: path, required: true, schema: {type: string}}]
    put:
      operationId: putNode
      summary: Add or replace a node
      description: A job on a device that becomes unhealthy, goes away or changes its type goes back to the queue.
      security: [{bearer: [admin]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NodeFields'}
            examples: {node: {$ref: '#/components/examples/NodeRequest'}}
      responses:
        '200': {$ref: '#/components/responses/Node', description: Replaced.}
        '201': {$ref: '#/components/responses/Node', description: Added.}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeNode
      summary: Change a part of a node
      security: [{bearer: [admin]}]
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: {type: object, description: 'The fields of a node that change. Null removes one.'}
      responses:
        '200': {$ref: '#/components/responses/Node'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: getNode
      summary: One node
      responses:
        '200': {$ref: '#/components/responses/Node'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteNode
      summary: Remove a node, which puts its jobs back in the queue
      security: [{bearer: [admin]}]
      responses:
        '204': {description: Removed.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs:
    parameters: [{$ref: '#/components/parameters/Group'}]
    post:
      operationId: submitJob
      summary: Submit a job
      description: Only an admin may give `submittedAt`, `queuedAt` or `running`.
      security: [{bearer: [submitter]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Job'}
            examples: {job: {$ref: '#/components/examples/JobRequest'}}
      responses:
        '200': {$ref: '#/components/responses/Job', description: The same job was submitted before.}
        '201': {$ref: '#/components/responses/Job', description: 'Kept and decided. Its `state` may be `rejected`.'}
        '409': {$ref: '#/components/responses/Problem', description: 'Another job has its id, its `running` room is taken, or the group is full.'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listJobs
      summary: The jobs, ended ones included
      parameters:
        - {name: state, in: query, description: Any of these., schema: {type: array, items: {$ref: '#/components/schemas/JobState'}}}
        - {name: tag, in: query, description: 'All of these, each `key` or `key=value`.', schema: {$ref: '#/components/schemas/Texts'}}
        - {name: tenant, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {$ref: '#/components/schemas/Kind'}}
        - {name: node, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/Limit'}
        - {name: after, in: query, description: The `next` of the page before., schema: {type: integer}}
      responses:
        '200':
          description: In order of submission.
          content: {application/json: {schema: {$ref: '#/components/schemas/JobPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/queue:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: getQueue
      summary: The waiting jobs
      parameters:
        - {name: tag, in: query, description: 'All of these, each `key` or `key=value`.', schema: {$ref: '#/components/schemas/Texts'}}
        - {name: tenant, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {$ref: '#/components/schemas/Kind'}}
        - {$ref: '#/components/parameters/Limit'}
        - {name: after, in: query, description: 'The `next` of the page before, which counts places in the queue.', schema: {type: integer}}
      responses:
        '200': {description: In queue order., content: {application/json: {schema: {$ref: '#/components/schemas/Queue'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    get:
      operationId: getJob
      summary: One job
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeJob
      summary: Change a job's priority or tags
      security: [{bearer: [submitter]}]
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              type: object
              description: Null clears the priority, or removes a tag.
              properties:
                priority: {type: [integer, string, 'null']}
                tags: {type: [object, 'null'], additionalProperties: {type: [string, 'null']}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '409': {$ref: '#/components/responses/Problem', description: It has ended.}
        '422': {$ref: '#/components/responses/Problem', description: The rules would reject it.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}/finish:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    post:
      operationId: finishJob
      summary: Report that a job has ended by itself
      security: [{bearer: [submitter]}]
      parameters:
        - {name: run, in: query, description: 'The run that has ended, so that a late report cannot end a later one.', schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '409': {$ref: '#/components/responses/Problem', description: 'It has never started, is at another run, or has ended otherwise.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    post:
      operationId: cancelJob
      summary: End a job, running or not
      security: [{bearer: [submitter]}]
      responses:
        '200': {$ref: '#/components/responses/Job'}
        '409': {$ref: '#/components/responses/Problem', description: It has ended otherwise.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}/stopped:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    post:
      operationId: confirmStop
      summary: Report that a victim has stopped
      description: Does nothing unless the job is stopping.
      security: [{bearer: [submitter]}]
      parameters:
        - {name: run, in: query, description: 'The job''s `runs`, so that a late repeat cannot confirm a later stop.', schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}/shrunk:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    post:
      operationId: confirmShrink
      summary: Report that the replicas taken from an elastic job have stopped
      description: Does nothing unless the job runs on and some of its replicas are stopping.
      security: [{bearer: [submitter]}]
      parameters:
        - {name: replicas, in: query, description: 'How many it still runs, so that a late repeat cannot confirm a further shrink.', schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Job'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/jobs/{id}/explanation:
    parameters: [{$ref: '#/components/parameters/Group'}, {$ref: '#/components/parameters/Job'}]
    get:
      operationId: explainJob
      summary: Why a job fares as it does
      responses:
        '200':
          description: The explanation.
          content: {application/json: {schema: {$ref: '#/components/schemas/Explanation'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/snapshot:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: exportSnapshot
      summary: The group as a snapshot
      responses:
        '200':
          description: What /v1/decisions takes.
          content: {application/json: {schema: {$ref: '#/components/schemas/Snapshot'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/quotas:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: listQuotas
      summary: What each quota holds
      responses:
        '200':
          description: Each parent stands before its children.
          content:
            application/json:
              schema:
                type: object
                required: [quotas]
                properties: {quotas: {type: array, items: {$ref: '#/components/schemas/QuotaUse'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/dry-run:
    parameters: [{$ref: '#/components/parameters/Group'}]
    post:
      operationId: dryRun
      summary: Decide a round with one more job or another policy, and change nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {job: {$ref: '#/components/schemas/Job'}, policy: {$ref: '#/components/schemas/Policy'}}
      responses:
        '200': {description: The decisions., content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/decisions:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: readLog
      summary: A page of the log
      parameters:
        - {name: job, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/AfterSeq'}
      responses:
        '200':
          description: In the order in which to carry them out.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LogPage'}
              examples: {log: {$ref: '#/components/examples/LogAnswer'}}
        '410': {$ref: '#/components/responses/Problem', description: Entries after that point are no longer kept.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/groups/{group}/events:
    parameters: [{$ref: '#/components/parameters/Group'}]
    get:
      operationId: followLog
      summary: The log as server-sent events
      parameters: [{name: Last-Event-ID, in: header, schema: {type: integer}}, {$ref: '#/components/parameters/AfterSeq'}]
      responses:
        '200':
          description: Each event's data is a LogEntry, and its id is the entry's `seq`.
          content: {text/event-stream: {schema: {type: string}}}
        '410': {$ref: '#/components/responses/Problem', description: Entries after that point are no longer kept.}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A token with the role reader, submitter or admin. Each role includes those before it.
  parameters:
    Group: {name: group, in: path, required: true, description: 'Up to 63 letters, digits, `.`, `_` and `-`.', schema: {type: string}}
    Job: {name: id, in: path, required: true, schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    AfterSeq: {name: after, in: query, description: 'A `seq`. Left out or 0, the log begins at the oldest entry kept.', schema: {type: integer}}
  responses:
    Group:
      description: The group.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Group'}
          examples: {group: {$ref: '#/components/examples/GroupAnswer'}}
    Node:
      description: The node.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/GroupNode'}
          examples: {node: {$ref: '#/components/examples/NodeAnswer'}}
    Job:
      description: The job.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/GroupJob'}
          examples: {job: {$ref: '#/components/examples/JobAnswer'}}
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
        policy: {$ref: '#/components/schemas/Policy'}
        nodes: {type: array, items: {$ref: '#/components/schemas/Node'}}
        jobs: {type: array, items: {$ref: '#/components/schemas/Job'}}
    Policy:
      type: [object, string]
      description: A TI-ONE or PAI policy document, or its text. Left out, TI-ONE's defaults apply.
      additionalProperties: true
      properties:
        Options:
          type: object
          additionalProperties: true
          properties:
            gracePeriod: {type: [string, number], description: How long a victim may take to stop., examples: [30s]}
            minRuntime: {type: [string, number], description: A job is no victim until it has run this long., examples: [10m]}
            backfill: {type: boolean, default: false, description: Lets a held job start if that cannot delay its holder.}
            quotas: {type: array, items: {$ref: '#/components/schemas/Quota'}}
    Quota:
      type: object
      description: A team's share of the cluster. A job belongs to the quota that its tenant names.
      required: [name]
      properties:
        name: {type: string}
        parent: {type: string}
        weight: {type: number, exclusiveMinimum: 0, default: 1, description: 'Its part of the idle room, against its siblings.'}
        guaranteed: {$ref: '#/components/schemas/QuotaAmounts', description: 'What it gets first, and can take back.'}
        max: {$ref: '#/components/schemas/QuotaAmounts', description: The most that it may hold.}
    QuotaUse:
      allOf: [{$ref: '#/components/schemas/Quota'}]
      properties:
        weightedShare: {type: number, description: Its dominant share over its weight.}
        jobs: {type: integer, description: Running jobs.}
        used: {$ref: '#/components/schemas/QuotaAmounts'}
    QuotaAmounts:
      type: object
      description: By device type, `devices` (any type), `cpu` or `memory`. Only those that are named count.
      additionalProperties: {$ref: '#/components/schemas/Quantity'}
    Node: {allOf: [{$ref: '#/components/schemas/NodeFields'}], required: [name]}
    NodeFields:
      type: object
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
            offNetwork: {$ref: '#/components/schemas/DeviceIds', description: These take no job of several replicas.}
        counters: {$ref: '#/components/schemas/Counters'}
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
        kind: {$ref: '#/components/schemas/Kind', default: task}
        tenant: {type: string}
        tags: {$ref: '#/components/schemas/Labels'}
        priority: {type: [integer, string], description: On the policy's own scale., examples: [3, P3]}
        submittedAt: {type: string, format: date-time, description: 'Default: now.'}
        queuedAt: {type: string, format: date-time, description: 'When it last joined the queue. Default: submittedAt.'}
        replicas: {type: integer, minimum: 1, default: 1, description: 'All start together or none does, unless minReplicas is less.'}
        minReplicas: {type: integer, minimum: 1, description: 'The fewest that it can run with. Default: replicas.'}
        keepWithin: {type: string, description: A node label of which all its nodes share one value., examples: [rack]}
        timeLimit: {type: [string, number], description: 'How long it runs at most. Backfill plans by it, and nothing enforces it.', examples: [2h]}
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
              minReplicas: {type: integer, minimum: 1, description: 'Default: replicas.'}
              resources: {$ref: '#/components/schemas/Resources'}
              nodeSelector: {$ref: '#/components/schemas/Labels'}
              tolerations: {$ref: '#/components/schemas/Tolerations'}
        nodeSelector: {$ref: '#/components/schemas/Labels'}
        tolerations: {$ref: '#/components/schemas/Tolerations'}
        running:
          type: object
          description: Left out while the job waits.
          properties:
            since: {type: string, format: date-time, description: 'Default: submittedAt.'}
            placements: {$ref: '#/components/schemas/Placements'}
            stoppingFor: {type: string, description: The job that evicted it. Its room stays in use until it has stopped.}
        reserved: {$ref: '#/components/schemas/Placements', description: The place kept for a waiting job while its victims stop.}
    Kind: {type: string, enum: [task, service, notebook]}
    Resources:
      type: object
      description: What each replica needs.
      properties:
        cpu: {$ref: '#/components/schemas/Quantity'}
        memory: {$ref: '#/components/schemas/Quantity'}
        devices: {type: number, minimum: 0, description: 'A whole number, or a share of one device such as 0.25.'}
        deviceTypes: {type: array, items: {type: string}, description: Any type if left out.}
        virtual: {type: string, description: An Ascend vNPU template., examples: [vir04]}
        counters: {$ref: '#/components/schemas/Counters'}
    Counters: {type: object, description: 'Other things that nodes count, such as pods.', additionalProperties: {$ref: '#/components/schemas/Quantity'}}
    Tolerations:
      type: array
      items:
        type: object
        properties:
          key: {type: string}
          operator: {type: string, enum: [Equal, Exists], default: Equal}
          value: {type: string}
          effect: {$ref: '#/components/schemas/TaintEffect'}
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
        stoppingFor: {type: string, description: 'The job that has taken this surplus replica, if it has not stopped yet.'}
    Placements: {type: array, items: {$ref: '#/components/schemas/Placement'}}
    Answer:
      type: object
      required: [revision, decisions, warnings]
      properties:
        revision: {type: string, description: A hash of the rules' content.}
        decisions:
          type: array
          description: Evictions, shrinks, starts and growth in the order to carry them out, then waits in queue order, then rejections.
          items: {$ref: '#/components/schemas/Decision'}
        warnings: {type: array, items: {type: string}}
    Decision:
      allOf: [{$ref: '#/components/schemas/GroupDecision'}]
      required: [priority, rules]
      properties: {action: {type: string, enum: [preempt, shrink, start, grow, wait, reject]}}
    GroupDecision:
      type: object
      required: [job, action]
      properties:
        job: {type: string}
        action:
          type: string
          enum: [preempt, shrink, start, grow, wait, reject, requeue, shrunk, cancel, finish]
          description: The last four happen only in a group. They do not come from the rules, and have no priority.
        by: {type: string, description: 'The preemptor of an evicted or shrunk job, or the holder of a held one.'}
        priority: {type: integer, description: On the policy's own scale.}
        placements: {$ref: '#/components/schemas/Placements', description: 'The replicas to start or, with shrink, to stop.'}
        expectedStart: {type: string, format: date-time, description: 'With backfill, when a holder will fit if the running jobs keep to their limits.'}
        reserved: {$ref: '#/components/schemas/Placements', description: 'With awaiting-victims, the place kept for it.'}
        reason:
          type: object
          required: [code, message]
          properties:
            code:
              type: string
              description: Rules may add codes of their own.
              examples: [no-room, fragmented, held, awaiting-victims, never-fits, quota, preempted, invalid-request]
            message: {type: string}
        rules: {type: array, items: {type: string}, description: The names of the rules behind the decision.}
    Texts: {type: array, items: {type: string}}
    Decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    Explanation:
      type: object
      description: A job that was not in the queue has no ahead, quotas, lanes, best or runningJobs.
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
        quotas:
          type: array
          description: Its own quota and those above it, at its turn. Amounts are cores, bytes and devices.
          items: {$ref: '#/components/schemas/QuotaUse'}
        lanes:
          type: array
          items:
            type: object
            properties:
              deviceType: {type: string}
              state: {type: string, examples: [open, held, refused, absent, too-small, past-max]}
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
              verdict: {type: string, examples: [evicted, shrunk, spared, protected, elsewhere]}
              why: {type: string}
              rules: {$ref: '#/components/schemas/Texts'}
        wouldStart: {$ref: '#/components/schemas/Texts'}
    Groups:
      type: object
      required: [groups]
      properties:
        groups: {type: array, items: {type: object, required: [name], properties: {name: {type: string}}}}
    GroupSettings:
      type: object
      properties:
        policy: {$ref: '#/components/schemas/Policy'}
        keep:
          type: object
          description: Bounds on the log and the ended jobs. The oldest go first.
          properties: {decisions: {type: integer, default: 100000}, endedJobs: {type: integer, default: 100000}}
    Group:
      allOf: [{$ref: '#/components/schemas/GroupSettings'}]
      required: [name, keep, status]
      properties:
        name: {type: string}
        status:
          type: object
          required: [nodes, waiting, running, stopping, lastSeq]
          properties:
            nodes: {type: integer}
            waiting: {type: integer}
            running: {type: integer}
            stopping: {type: integer}
            lastSeq: {type: integer}
            round:
              type: object
              properties:
                time: {type: string, format: date-time}
                revision: {type: string}
                warnings: {$ref: '#/components/schemas/Texts'}
                failure: {type: string, description: Why rounds fail. Nothing is scheduled meanwhile.}
    GroupNode:
      allOf: [{$ref: '#/components/schemas/Node'}]
      required: [jobs]
      properties:
        jobs:
          type: array
          description: An entry for each replica on it.
          items:
            type: object
            required: [id]
            properties: {id: {type: string}, devices: {$ref: '#/components/schemas/DeviceIds'}}
    JobState: {type: string, enum: [waiting, running, stopping, finished, cancelled, rejected]}
    GroupJob:
      allOf: [{$ref: '#/components/schemas/Job'}]
      required: [state, runs]
      properties:
        state: {$ref: '#/components/schemas/JobState'}
        decision: {$ref: '#/components/schemas/GroupDecision', description: 'The last one; for a waiting job, the current reason.'}
        settledPriority: {type: integer, description: 'What the rules give it, without promotion.'}
        runs: {type: integer, description: How often it has started.}
        stopBy: {type: string, format: date-time, description: 'While it or some of its replicas are stopping, when its grace period ends.'}
        endedAt: {type: string, format: date-time}
        warnings: {$ref: '#/components/schemas/Texts', description: 'In the answer to a submission, what the reader noticed.'}
    LogEntry:
      allOf: [{$ref: '#/components/schemas/GroupDecision'}]
      required: [seq, time]
      properties:
        seq: {type: integer, minimum: 1, description: Rises by one.}
        run: {type: integer, minimum: 1, description: How often the job has started so far.}
        time: {type: string, format: date-time}
        revision: {type: string}
    Next:
      type: integer
      description: Pass it as `after` for the following page. A filtered page may be short or empty before the end.
    GroupNodes:
      type: object
      required: [nodes]
      properties:
        nodes: {type: array, items: {$ref: '#/components/schemas/GroupNode'}}
    JobPage:
      type: object
      required: [jobs]
      properties:
        jobs: {type: array, items: {$ref: '#/components/schemas/GroupJob'}}
        next: {$ref: '#/components/schemas/Next'}
    Queue:
      type: object
      required: [jobs, total]
      properties:
        jobs: {type: array, items: {$ref: '#/components/schemas/GroupJob'}}
        next: {type: integer}
        total: {type: integer, description: All the waiting jobs that the filters let pass.}
    LogPage:
      type: object
      required: [decisions, last]
      properties:
        decisions: {type: array, items: {$ref: '#/components/schemas/LogEntry'}}
        next: {$ref: '#/components/schemas/Next'}
        last: {type: integer, description: The newest `seq` in the log.}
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
        stage: {type: string, enum: [read, compile, test, smoke, groups, store]}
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
    RuleIndex:
      type: object
      properties:
        revision: {type: string}
        rules:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              file: {type: string, description: The `path` of one of the revision's files.}
              line: {type: integer}
              firings: {type: integer, description: How often Drools has fired it since the revision went live.}
              decisions: {type: integer, description: How many of the decisions served since then name it.}
    RevisionDiff:
      type: object
      properties:
        from: {type: string}
        to: {type: string}
        files:
          type: array
          items: {type: object, properties: {name: {type: string}, diff: {type: string, description: A unified diff.}}}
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
    GroupRequest: {value: {policy: {ResourceRule: {DefaultPriority: 5}}}}
    GroupAnswer:
      value:
        name: research
        policy: {ResourceRule: {DefaultPriority: 5}}
        keep: {decisions: 100000, endedJobs: 100000}
        status:
          nodes: 0
          waiting: 0
          running: 0
          stopping: 0
          lastSeq: 0
          round: {time: '2026-03-02T10:00:00Z', revision: bcb453be9a94, warnings: []}
    NodeRequest: {value: {devices: {type: A100, count: 2}}}
    NodeAnswer: {value: {name: gpu-1, devices: {type: A100, count: 2}, jobs: []}}
    JobRequest: {value: {id: etl, resources: {devices: 1}}}
    JobAnswer:
      value:
        id: etl
        kind: task
        submittedAt: '2026-03-02T10:00:00Z'
        queuedAt: '2026-03-02T10:00:00Z'
        replicas: 1
        resources: {devices: 1}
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
