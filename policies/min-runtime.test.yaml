# Options.minRuntime.
tests:
  - name: A job is no victim until it has run for minRuntime, and is one from then on
    given:
      now: 2026-03-02T10:00:00Z
      policy: {Options: {minRuntime: 10m}}
      nodes: [{name: n1, devices: {type: A100, count: 2}}]
      jobs:
        - {id: young, priority: 9, resources: {devices: 1}, running: {since: 2026-03-02T09:50:01Z, placements: [{node: n1}]}}
        - {id: of-age, priority: 5, resources: {devices: 1}, running: {since: 2026-03-02T09:50:00Z, placements: [{node: n1}]}}
        - {id: first, resources: {devices: 1}}
        - {id: second, resources: {devices: 1}}
    expect:
      - {job: of-age, action: preempt, by: first}
      - {job: first, action: start}
      - {job: second, action: wait, reason: no-room}

  - name: Nobody borrows the room that a guaranteed job is waiting to take back
    given:
      policy: {Options: {minRuntime: 10m, quotas: [{name: a, guaranteed: {devices: 8}}, {name: b}]}}
      nodes: [{name: n1, devices: {type: A100, count: 8}}]
      jobs:
        - {id: young, tenant: b, resources: {devices: 1}, running: {placements: [{node: n1}]}}
        - {id: next, tenant: b, resources: {devices: 1}}
        - {id: large, tenant: a, resources: {devices: 8}}
    expect: [{job: next, action: wait, reason: held, by: large}]
