tests:
  - name: a preemptor waits for its stopping victim, evicts nobody else, and keeps the free room that it needs too
    given:
      policy: {ResourceRule: {DefaultQueue: 2}}
      nodes: [{name: n1, devices: {type: A100, count: 4}}, {name: n2, devices: {type: A100, count: 4}}]
      jobs:
        - {id: going, priority: 9, resources: {devices: 2}, running: {placements: [{node: n1}], stoppingFor: chat}}
        - {id: other, priority: 9, resources: {devices: 4}, running: {placements: [{node: n2}]}}
        - {id: ahead, kind: notebook, priority: 0, resources: {devices: 2}}
        - {id: chat, kind: service, priority: 1, resources: {devices: 4}}
    expect:
      - {job: chat, action: wait, reason: {code: awaiting-victims, message: waits for going to stop}, reserved: [{node: n1}]}
      - {job: ahead, action: wait, reason: no-room}

  - name: the victim's CPU and its preemptor's are not counted twice, and the preemptor holds nobody
    given:
      nodes: [{name: n1, cpu: 12, devices: {type: A100, count: 4}}]
      jobs:
        - {id: going, priority: 9, resources: {cpu: 8, devices: 2}, running: {placements: [{node: n1}], stoppingFor: chat}}
        - {id: chat, kind: service, priority: 1, resources: {cpu: 8, devices: 2}}
        - {id: small, priority: 5, resources: {cpu: 4, devices: 2}}
    expect:
      - {job: chat, action: wait, reason: awaiting-victims}
      - {job: small, action: start, placements: [{node: n1, devices: [2, 3]}]}

  - name: a preemptor that fits elsewhere meanwhile starts there
    given:
      nodes: [{name: n1, devices: {type: A100, count: 4}}, {name: n2, devices: {type: A100, count: 4}}]
      jobs:
        - {id: going, priority: 9, resources: {devices: 4}, running: {placements: [{node: n1}], stoppingFor: chat}}
        - {id: chat, kind: service, resources: {devices: 4}}
    expect:
      - {job: chat, action: start, placements: [{node: n2}]}

  - name: without a grace period, a stopping job is nobody's victim again
    given:
      nodes: [{name: n1, devices: {type: A100, count: 4}}]
      jobs:
        - {id: going, priority: 9, resources: {devices: 4}, running: {placements: [{node: n1}], stoppingFor: chat}}
        - {id: chat, kind: service, priority: 1, resources: {devices: 2}}
        - {id: urgent, kind: service, priority: 0, resources: {devices: 2}}
    expect:
      - {job: urgent, action: wait, reason: no-room}

  - name: with a grace period, two preemptors share one victim
    given:
      policy: {Options: {gracePeriod: 30s}}
      nodes: [{name: n1, devices: {type: A100, count: 4}}, {name: n2, devices: {type: A100, count: 4}}]
      jobs:
        - {id: a, priority: 9, resources: {devices: 4}, running: {placements: [{node: n1}]}}
        - {id: b, priority: 8, resources: {devices: 4}, running: {placements: [{node: n2}]}}
        - {id: chat, kind: service, resources: {devices: 2}}
        - {id: search, kind: service, resources: {devices: 2}}
    expect:
      - {job: a, action: preempt, by: chat}
      - {job: chat, action: wait, reason: awaiting-victims, reserved: [{node: n1, devices: [0, 1]}]}
      - {job: search, action: wait, reason: awaiting-victims, reserved: [{node: n1, devices: [2, 3]}]}

  - name: a reserved place is the job's own once the victims have gone, and lapses if it is gone itself
    given:
      nodes: [{name: n1, devices: {type: A100, count: 4}}, {name: n2, devices: {type: A100, count: 4}, unschedulable: true}]
      jobs:
        - {id: ahead, priority: 0, resources: {devices: 4}}
        - {id: chat, priority: 5, resources: {devices: 4}, reserved: [{node: n1, devices: [0, 1, 2, 3]}]}
        - {id: late, priority: 5, resources: {devices: 4}, reserved: [{node: n2, devices: [0, 1, 2, 3]}]}
    expect:
      - {job: chat, action: start, placements: [{node: n1}]}
      - {job: late, action: wait, reason: held, by: ahead}

  - name: A reserved place opens no other lane that is held
    given:
      policy: {Options: {gracePeriod: 30s}}
      nodes: [{name: n1, devices: {type: A100, count: 1}}, {name: n2, devices: {type: T4, count: 2}}]
      jobs:
        - {id: low, priority: 9, resources: {devices: 1}, running: {placements: [{node: n1}]}}
        - {id: equal, resources: {devices: 1}, running: {placements: [{node: n2}]}}
        - {id: holder, resources: {devices: 2}}
        - {id: any, resources: {devices: 1}}
    expect:
      - {job: low, action: preempt, by: any}
      - {job: any, action: wait, reason: awaiting-victims}
