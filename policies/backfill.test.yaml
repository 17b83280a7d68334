# Options.backfill.
tests:
  - name: A job that ends by the holder's start passes it, and longer ones do not
    given:
      now: &now 2026-03-02T10:00:00Z
      policy: &backfill {Options: {backfill: true}}
      nodes: &eight [{name: n1, devices: {type: A100, count: 8}}]
      jobs:
        - &untilEleven {id: running, timeLimit: 2h, resources: {devices: 4}, running: {since: 2026-03-02T09:00:00Z, placements: [{node: n1}]}}
        - &large {id: large, resources: {devices: 8}}
        - {id: longer, timeLimit: "01:00:01", resources: {devices: 1}}
        - {id: endless, resources: {devices: 1}}
        - {id: brief, timeLimit: 1h, resources: {devices: 1}}
    expect:
      - {job: brief, action: start, rules: ["Backfill: a held job may start if that cannot delay its holder"]}
      - {job: large, action: wait, reason: no-room, expectedStart: 2026-03-02T11:00:00Z}
      - {job: longer, action: wait, reason: held, by: large}
      - {job: endless, action: wait, reason: held, by: large}

  - name: Room that the holder will not need goes to jobs of any length, and no more than that
    given:
      now: *now
      policy: *backfill
      nodes: *eight
      jobs:
        - *untilEleven
        - {id: large, resources: {devices: 6}}
        - {id: spare, resources: {devices: 2}}
        - {id: too-many, resources: {devices: 1}}
    expect:
      - {job: spare, action: start}
      - {job: too-many, action: wait, reason: held}

  - name: A long job keeps off the node that the holder waits for
    given:
      now: *now
      policy: *backfill
      nodes: [{name: n1, devices: {type: A100, count: 8}}, {name: n2, devices: {type: A100, count: 8}}]
      jobs:
        - *untilEleven
        - {id: other, resources: {devices: 1}, running: {placements: [{node: n2}]}}
        - *large
        - {id: long, timeLimit: 1d, resources: {devices: 2}}
    expect: [{job: long, action: start, placements: [{node: n2}]}]

  - name: If the limits show no start for the holder, nobody passes it
    given:
      now: *now
      policy: *backfill
      nodes: *eight
      jobs:
        - {id: running, resources: {devices: 4}, running: {placements: [{node: n1}]}}
        - *large
        - {id: brief, timeLimit: 1s, resources: {devices: 1}}
    expect: [{job: brief, action: wait, reason: held}]

  - name: Without the option a time limit changes nothing
    given:
      now: *now
      nodes: *eight
      jobs: [*untilEleven, *large, {id: brief, timeLimit: 1m, resources: {devices: 1}}]
    expect: [{job: brief, action: wait, reason: held}]

  - name: A holder's start is worked out again once a victim has begun to stop
    given:
      now: *now
      policy: {Options: {backfill: true, gracePeriod: 30s, quotas: [{name: a}, {name: b}]}}
      nodes: *eight
      jobs:
        - {id: low, tenant: b, priority: 9, resources: {devices: 7}, running: {placements: [{node: n1}]}}
        - {id: holder, tenant: a, resources: {devices: 4}}
        - {id: urgent, tenant: b, resources: {devices: 2}}
        - {id: brief, tenant: a, timeLimit: 10s, resources: {devices: 1}}
    expect:
      - {job: low, action: preempt, by: urgent}
      - {job: holder, action: wait, expectedStart: 2026-03-02T10:00:30Z}
      - {job: brief, action: start}
