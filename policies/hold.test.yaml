tests:
  - name: a job on hold waits, and holds and evicts nobody
    given:
      nodes: &nodes [{name: n1, cpu: 2}]
      jobs:
        - {id: train, priority: 9, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: chat, kind: service, priority: 0, onHold: true, resources: {cpu: 2}}
        - {id: other, priority: 5, resources: {cpu: 1}}
    expect:
      - {job: chat, action: wait, reason: {code: on-hold, message: is on hold until it is released}}
      - {job: other, action: start}

  - name: a hold is the reason that shows, and leaves a running job alone
    given:
      nodes: *nodes
      jobs:
        - {id: train, onHold: true, running: {placements: [{node: n1}]}}
        - {id: eval, adminHold: true, after: [train]}
    expect: [{job: eval, action: wait, reason: {code: on-hold, message: until an admin releases it}}]

  - name: a job on hold gives up the room that its victims have left
    given:
      policy: {Options: {gracePeriod: 30s}}
      nodes: [{name: n1, cpu: 2}, {name: n2, cpu: 2}]
      jobs:
        - {id: train, priority: 9, resources: {cpu: 2}, running: {placements: [{node: n2}], stoppingFor: chat}}
        - {id: chat, kind: service, priority: 0, onHold: true, resources: {cpu: 2}, reserved: [{node: n1}]}
        - {id: other, priority: 5, resources: {cpu: 2}}
    expect:
      - {job: chat, action: wait, reason: on-hold}
      - {job: other, action: start, placements: [{node: n1}]}
