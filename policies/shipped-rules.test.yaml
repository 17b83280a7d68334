# A case for each shipped rule that modes.test.yaml does not reach, with a neighbour that must not match.
tests:
  - name: a priority off the scale is rejected
    given:
      nodes: [{name: n1}]
      jobs: [{id: last, priority: 9}, {id: off, priority: 10}]
    expect:
      - {job: last, action: start}
      - {job: "off", action: reject, reason: {code: invalid-request, message: P0 (highest) to P9}}

  - name: under TI-ONE a blocked task holds tasks and not services
    given:
      nodes: [{name: n1, cpu: 4}]
      jobs:
        - {id: busy, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: large, resources: {cpu: 4}}
        - {id: task, resources: {cpu: 1}}
        - {id: api, kind: service, resources: {cpu: 1}}
    expect: [{job: api, action: start}, {job: task, action: wait, by: large}]

  - name: balance holds up to the very end of the timeout
    given:
      now: 2026-03-02T10:00:00Z
      policy: {QueueStrategy: balance}
      nodes: [{name: n1, cpu: 4}]
      jobs:
        - {id: busy, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: large, submittedAt: 2026-03-02T09:55:00Z, resources: {cpu: 4}}
        - {id: small, resources: {cpu: 1}}
    expect: [{job: small, action: wait, by: large}]

  - name: intelligent holds from priority 7, and never evicts unless asked to
    given:
      policy: {QueueStrategy: intelligent}
      nodes: [{name: n1, cpu: 4}]
      jobs:
        - {id: busy, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: large, priority: 7, resources: {cpu: 4}}
        - {id: small, resources: {cpu: 1}}
    expect: [{job: small, action: wait, by: large}]

  - name: a service evicts a task before a service, and never a protected job
    given:
      nodes: [{name: n1, cpu: 3}]
      jobs:
        - {id: kept, priority: 9, preemptible: false, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: demo, kind: service, priority: 9, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: batch, priority: 9, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: api, kind: service, resources: {cpu: 1}}
    expect: [{job: batch, action: preempt}, {job: api, action: start}]

  - name: a notebook is no victim, and evicts nobody
    given:
      policy: {ResourceRule: {DefaultQueue: 2}}
      nodes: [{name: n1, cpu: 1}]
      jobs:
        - {id: notes, kind: notebook, priority: 9, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: api, kind: service, resources: {cpu: 1}}
        - {id: scratch, kind: notebook, resources: {cpu: 1}}
    expect: [{job: api, action: wait, reason: no-room}, {job: scratch, action: wait, reason: no-room}]

  - name: of equal victims, a task evicts the one that started last
    given:
      now: 2026-03-02T10:00:00Z
      nodes: [{name: n1, cpu: 2}]
      jobs:
        - {id: new, priority: 9, resources: {cpu: 1}, running: {since: 2026-03-02T09:50:00Z, placements: [{node: n1}]}}
        - {id: old, priority: 9, resources: {cpu: 1}, running: {since: 2026-03-02T01:00:00Z, placements: [{node: n1}]}}
        - {id: urgent, resources: {cpu: 1}}
    expect: [{job: new, action: preempt}, {job: urgent, action: start}]

  - name: a share takes the fullest device that fits
    given:
      nodes: [{name: n1, devices: {type: A10, count: 3}}]
      jobs:
        - {id: most, resources: {devices: 0.8}, running: {placements: [{node: n1, devices: [1]}]}}
        - {id: half, resources: {devices: 0.5}, running: {placements: [{node: n1, devices: [2]}]}}
        - {id: job, resources: {devices: 0.25}}
    expect: [{job: job, action: start, placements: [{devices: [2]}]}]

  - name: Ascend replicas of a task take a node each, and a chip is not shared
    given:
      nodes:
        - {name: n1, devices: {type: Ascend910, count: 8}}
        - {name: n2, devices: {type: Ascend910, count: 8}}
        - {name: n3, devices: {type: Ascend910, count: 8}}
        - {name: wide, devices: {type: Ascend910, count: 16}}
      jobs:
        - {id: whole, resources: {devices: 8}}
        - {id: pair, replicas: 2, resources: {devices: 4}}
        - {id: half, resources: {devices: 0.5}}
    expect:
      - {job: whole, action: start, placements: [{node: n1, group: A}]}
      - {job: pair, action: start, placements: [{node: n2}, {node: n3}]}
      - {job: half, action: reject, reason: {code: invalid-request, message: cannot be shared}}

  - name: free chips in different rings do not make a request of four
    given:
      nodes: [{name: npu-2, devices: {type: Ascend910, count: 8}}]
      jobs:
        - {id: one, resources: {devices: 1}, running: {placements: [{node: npu-2, devices: [0]}]}}
        - {id: two, resources: {devices: 2}, running: {placements: [{node: npu-2, devices: [4, 5]}]}}
        - {id: job, resources: {devices: 4}}
    expect:
      - job: job
        action: wait
        reason: {code: fragmented, message: needs 4 chips in one ring; the closest is npu-2 with 3 + 2 free}

  - name: vNPUs fill a split chip first, and only valid ones are admitted
    given:
      nodes: [{name: gpu, devices: {type: A10, count: 1}}, {name: npu, devices: {type: Ascend910, count: 8}}]
      jobs:
        - {id: first, resources: {virtual: vir16}, running: {placements: [{node: npu, devices: [5]}]}}
        - {id: second, resources: {virtual: vir08}}
        - {id: unknown, resources: {virtual: vir03, deviceTypes: [Ascend910]}}
        - {id: on-gpu, resources: {virtual: vir04, deviceTypes: [A10]}}
        - {id: two, resources: {virtual: vir04, devices: 2}}
        - {id: gang, replicas: 2, resources: {virtual: vir04}}
    expect:
      - {job: second, action: start, placements: [{node: npu, devices: [5]}]}
      - {job: unknown, action: reject, reason: {code: invalid-request, message: "vir02, vir04, vir08 or vir16"}}
      - {job: on-gpu, action: reject}
      - {job: two, action: reject}
      - {job: gang, action: reject}

  - name: A device that is off the network serves a job of one replica, and no gang
    given:
      nodes: [{name: n1, devices: {type: A100, count: 3, offNetwork: [0]}}]
      jobs: [{id: gang, replicas: 2, resources: {devices: 1}}, {id: single, resources: {devices: 1}}]
    expect:
      - {job: gang, action: start, placements: [{devices: [1]}, {devices: [2]}]}
      - {job: single, action: start, placements: [{devices: [0]}]}

  - name: A job tagged preemptionPolicy Never waits, and the next one evicts for a counter
    given:
      policy: {ResourceRule: {DefaultQueue: 2}}
      nodes: [{name: n1, counters: {licence: 1}}]
      jobs:
        - {id: low, priority: 9, resources: &licence {counters: {licence: 1}}, running: {placements: [{node: n1}]}}
        - {id: polite, tags: {preemptionPolicy: Never}, resources: *licence}
        - {id: rude, resources: *licence}
    expect:
      - {job: low, action: preempt, by: rude}
      - {job: rude, action: start}
      - {job: polite, action: wait, reason: {code: no-room, message: needs 1 of licence}}

  - name: A role has a selector and tolerations of its own
    given:
      nodes: [{name: n1}, {name: n2, labels: {pool: x}, taints: [{key: x}]}]
      jobs: [{id: j, roles: [{name: a, nodeSelector: {pool: x}, tolerations: [{key: x, operator: Exists}]}, {name: b}]}]
    expect: [{job: j, action: start, placements: [{role: a, node: n2}, {role: b, node: n1}]}]
