# Options.quotas: max, guarantees, lending, fair share and reclaim.
tests:
  - name: A job that would pass its quota's max waits, and holds that quota's lanes alone
    given:
      policy: {Options: {quotas: [{name: a, max: {devices: 4}}, {name: b}]}}
      nodes: &eight [{name: n1, devices: {type: A100, count: 8}}]
      jobs:
        - {id: a1, tenant: a, resources: {devices: 3}}
        - {id: a2, tenant: a, resources: {devices: 2}}
        - {id: a3, tenant: a, resources: {devices: 1}}
        - {id: b1, tenant: b, resources: {devices: 2}}
    expect:
      - {job: a1, action: start}
      - {job: b1, action: start}
      - {job: a2, action: wait, reason: {code: quota, message: "needs 2 devices; quota a holds 3 devices and has a max of 4 devices"}}
      - {job: a3, action: wait, reason: held, by: a2}

  - name: A job that is larger than the max by itself holds nobody
    given:
      policy: {Options: {quotas: [{name: a, max: {A100: 4}}]}}
      nodes: *eight
      jobs:
        - {id: huge, tenant: a, resources: {devices: 5}}
        - {id: small, tenant: a, resources: {devices: 1}}
    expect:
      - {job: small, action: start}
      - {job: huge, action: wait, reason: {code: quota, message: by itself is more than}}

  - name: A parent's max counts all its children, in CPU too
    given:
      policy: {Options: {quotas: [{name: a, parent: lab}, {name: b, parent: lab}, {name: lab, max: {cpu: 10}}]}}
      nodes: *eight
      jobs:
        - {id: a1, tenant: a, resources: {cpu: 6}}
        - {id: b1, tenant: b, resources: {cpu: 6}}
    expect:
      - {job: a1, action: start}
      - {job: b1, action: wait, reason: {code: quota, message: quota lab holds 6 CPU}}

  - name: A max for one type sends the job to another
    given:
      policy: {Options: {quotas: [{name: a, max: {A100: 0}}]}}
      nodes: [{name: n1, devices: {type: A100, count: 1}}, {name: n2, devices: {type: T4, count: 8}}]
      jobs: [{id: j, tenant: a, resources: {devices: 1}}]
    expect: [{job: j, action: start, placements: [{node: n2}]}]

  - name: An unknown tenant is rejected, and no tenant means default
    given:
      policy: {Options: {quotas: [{name: speech}, {name: default, max: {devices: 1}}]}}
      nodes: *eight
      jobs:
        - {id: typo, tenant: speach}
        - {id: nobody's, resources: {devices: 2}}
    expect:
      - {job: typo, action: reject, reason: {code: invalid-request, message: "did you mean speech?"}}
      - {job: nobody's, action: wait, reason: quota}

  - name: Idle room is shared by weight
    given:
      policy: {Options: {quotas: [{name: a, weight: 3}, {name: b}]}}
      nodes: [{name: n1, devices: {type: A100, count: 4}}]
      jobs:
        - {id: b1, tenant: b, resources: &one {devices: 1}}
        - {id: b2, tenant: b, resources: *one}
        - {id: a1, tenant: a, priority: 9, resources: *one}
        - {id: a2, tenant: a, priority: 9, resources: *one}
        - {id: a3, tenant: a, priority: 9, resources: *one}
        - {id: a4, tenant: a, priority: 9, resources: *one}
    expect:
      - {job: b1, action: start}
      - {job: a1, action: start}
      - {job: a2, action: start}
      - {job: a3, action: start}

  - name: Departments share first, and then their teams
    given:
      policy: {Options: {quotas: [{name: x}, {name: x1, parent: x}, {name: x2, parent: x}, {name: x3, parent: x}, {name: y}]}}
      nodes: [{name: n1, devices: {type: A100, count: 4}}]
      jobs:
        - {id: x1, tenant: x1, resources: *one}
        - {id: x2, tenant: x2, resources: *one}
        - {id: x3, tenant: x3, resources: *one}
        - {id: y1, tenant: y, resources: *one}
        - {id: y2, tenant: y, resources: *one}
    expect:
      - {job: x1, action: start}
      - {job: y1, action: start}
      - {job: x2, action: start}
      - {job: y2, action: start}

  - name: A job within its guarantee goes before a quota with a smaller share
    given:
      policy: {Options: {quotas: [{name: a, guaranteed: {devices: 8}}, {name: b}]}}
      nodes: *eight
      jobs:
        - {id: a1, tenant: a, resources: &four {devices: 4}, running: &onN1 {placements: [{node: n1}]}}
        - {id: b1, tenant: b, resources: *four}
        - {id: a2, tenant: a, priority: 9, resources: *four}
    expect: [{job: a2, action: start}]

  - name: Priority preemption stays inside a quota
    given:
      policy: {Options: {quotas: [{name: a}, {name: b}]}}
      nodes: *eight
      jobs:
        - {id: b1, tenant: b, priority: 9, resources: *four, running: *onN1}
        - {id: a1, tenant: a, priority: 5, resources: *four, running: *onN1}
        - {id: urgent, tenant: a, priority: 0, resources: *four}
    expect:
      - {job: a1, action: preempt, by: urgent}
      - {job: urgent, action: start}

  - name: At its max, an urgent job evicts its own team's, on whatever node
    given:
      policy: {Options: {quotas: [{name: a, max: {devices: 4}}]}}
      nodes: [{name: n1, devices: {type: A100, count: 2}}, {name: n2, devices: {type: A100, count: 8}}]
      jobs:
        - {id: low, tenant: a, priority: 9, resources: {devices: 2}, running: *onN1}
        - {id: urgent, tenant: a, priority: 0, resources: *four}
    expect:
      - {job: low, action: preempt, by: urgent}
      - {job: urgent, action: start, placements: [{node: n2}]}
      - {job: low, action: wait, reason: quota}

  - name: A job within its guarantee reclaims whatever the priorities
    given:
      policy: &halves {Options: {quotas: [{name: a, guaranteed: {devices: 4}}, {name: b, guaranteed: {devices: 4}}]}}
      nodes: *eight
      jobs:
        - {id: b1, tenant: b, priority: 0, resources: *four, running: *onN1}
        - {id: b2, tenant: b, priority: 1, resources: *four, running: *onN1}
        - {id: a1, tenant: a, priority: 9, resources: *four}
    expect:
      - {job: b2, action: preempt, by: a1, reason: {code: preempted, message: quota a takes back what quota b has borrowed}}
      - {job: a1, action: start}

  - name: What was lent goes before a job of one's own
    given:
      policy: {Options: {quotas: [{name: a, guaranteed: {devices: 4}}, {name: b}]}}
      nodes: *eight
      jobs:
        - {id: own, tenant: a, priority: 9, resources: {devices: 2}, running: *onN1}
        - {id: lent, tenant: b, priority: 5, resources: {devices: 6}, running: *onN1}
        - {id: a2, tenant: a, priority: 0, resources: {devices: 2}}
    expect:
      - {job: lent, action: preempt}
      - {job: a2, action: start}

  - name: Reclaim stops once the other quota is back within its guarantee
    given:
      policy: {Options: {quotas: [{name: a, guaranteed: {devices: 4}}, {name: b, guaranteed: {devices: 6}}]}}
      nodes: *eight
      jobs:
        - {id: b1, tenant: b, resources: &two {devices: 2}, running: *onN1}
        - {id: b2, tenant: b, resources: *two, running: *onN1}
        - {id: b3, tenant: b, resources: *two, running: *onN1}
        - {id: b4, tenant: b, resources: *two, running: *onN1}
        - {id: a1, tenant: a, resources: *four}
    expect: [{job: a1, action: wait, reason: no-room}]

  - name: A task never reclaims from a service
    given:
      policy: *halves
      nodes: *eight
      jobs:
        - {id: chat, kind: service, tenant: b, priority: 9, resources: {devices: 8}, running: *onN1}
        - {id: a1, tenant: a, resources: *one}
    expect: [{job: a1, action: wait, reason: no-room}]

  - name: A guarantee of one type is no claim on another
    given:
      policy: {Options: {quotas: [{name: a, guaranteed: {A100: 8}}, {name: b}]}}
      nodes: [{name: n1, devices: {type: T4, count: 1}}, {name: n2, devices: {type: A100, count: 8}}]
      jobs:
        - {id: b1, tenant: b, resources: *one, running: *onN1}
        - {id: a1, tenant: a, resources: {devices: 1, deviceTypes: [T4]}}
    expect: [{job: a1, action: wait, reason: no-room}]

  - name: A department's guarantee is a claim on outsiders, and none on its own teams
    given:
      policy: {Options: {quotas: [{name: lab, guaranteed: {devices: 8}}, {name: a, parent: lab}, {name: b, parent: lab}, {name: c}]}}
      nodes: *eight
      jobs:
        - {id: b1, tenant: b, priority: 9, resources: *four, running: *onN1}
        - {id: c1, tenant: c, priority: 0, resources: *four, running: *onN1}
        - {id: a1, tenant: a, priority: 5, resources: *four}
    expect:
      - {job: c1, action: preempt, by: a1}
      - {job: a1, action: start}

  - name: A team takes its guarantee back from a sibling that has filled their parent's max
    given:
      policy: {Options: {quotas: [{name: lab, max: {devices: 4}}, {name: a, parent: lab, guaranteed: {devices: 2}}, {name: b, parent: lab}]}}
      nodes: *eight
      jobs:
        - {id: b1, tenant: b, resources: *four, running: *onN1}
        - {id: a1, tenant: a, resources: *two}
    expect:
      - {job: b1, action: preempt, by: a1}
      - {job: a1, action: start}
      - {job: b1, action: wait, reason: quota}

  - name: A job beyond the guarantee evicts nobody, and the one behind it reclaims once
    given:
      policy: {ResourceRule: {DefaultQueue: 2}, Options: {quotas: [{name: a, guaranteed: {devices: 3}}, {name: b}]}}
      nodes: [{name: n1, devices: {type: A100, count: 3}}]
      jobs:
        - {id: borrower, tenant: b, resources: *one, running: *onN1}
        - {id: four, tenant: a, resources: *four}
        - {id: three, tenant: a, resources: {devices: 3}}
    expect:
      - {job: borrower, action: preempt, by: three}
      - {job: three, action: start}
      - {job: borrower, action: wait}

  - name: An elastic job leaves another team its guarantee
    given:
      policy: *halves
      nodes: *eight
      jobs:
        - {id: a1, tenant: a, replicas: 8, minReplicas: 1, resources: *one}
        - {id: b1, tenant: b, resources: {devices: 3}}
    expect:
      - {job: a1, action: start, placements: [{node: n1}, {node: n1}, {node: n1}, {node: n1}, {node: n1, devices: [7]}]}
      - {job: b1, action: start}

  - name: At its max, a job waits for a job of its team that is stopping elsewhere for another
    given:
      policy: {Options: {gracePeriod: 30s, quotas: [{name: a, max: {devices: 4}}]}}
      nodes: [{name: n1, devices: {type: A100, count: 2}}, {name: n2, devices: {type: A100, count: 8}}]
      jobs:
        - {id: low, tenant: a, priority: 9, resources: *two, running: {placements: [{node: n1}], stoppingFor: cancelled}}
        - {id: urgent, tenant: a, resources: *four}
    expect: [{job: urgent, action: wait, reason: {code: awaiting-victims, message: waits for low}}]
