now: 2026-03-02T10:00:00Z
policy:
  QueueStrategy: balance
  Options:
    {preempt: true, gracePeriod: 30s, minRuntime: 5m, backfill: true, params: {a: [1, {b: c}]},
     quotas: [{name: all, max: {devices: 16}}, {name: speech, parent: all, weight: 2, guaranteed: {A100: 4, cpu: 8, memory: 1Gi}}]}
nodes:
  - name: n1
    cpu: 64
    memory: 256Gi
    devices: {type: A100, count: 8, unhealthy: [7], offNetwork: [6]}
    labels: {rack: r1}
    taints: [{key: team, value: speech, effect: NoSchedule}]
    counters: {pods: 110}
  - {name: n2, unschedulable: true, devices: {type: Ascend910, count: 8}}
jobs:
  - id: old
    tenant: speech
    replicas: 2
    minReplicas: 1
    timeLimit: 1-12:00:00
    resources: {devices: 1, counters: {pods: 1}}
    running: {since: 2026-03-02T09:00:00Z, placements: [{node: n1, devices: [0]}, {node: n1, devices: [1], stoppingFor: new}]}
  - id: new
    kind: service
    priority: 7
    tags: {stage: live}
    onePerNode: false
    preemptible: false
    keepWithin: rack
    tolerations: [{key: team, operator: Exists}]
    roles: [{name: worker, resources: {cpu: 500m, memory: 2Gi, devices: 0.5, deviceTypes: [A100]}, nodeSelector: {rack: r1}}]
    reserved: [{node: n1, devices: [1], role: worker}]
  - {id: slice, queuedAt: 2026-03-02 17:00+08:00, resources: {virtual: vir04}}
