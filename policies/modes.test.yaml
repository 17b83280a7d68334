tests:
  - name: the mixed cluster shows a tag priority, a preemption, a held job and HCCS groups
    snapshot: mixed-cluster.yaml
    expect:
      - {job: sweep, action: preempt, by: chat}
      - {job: chat, action: start, priority: 0, placements: [{node: gpu-1, devices: [0, 1]}]}
      - {job: finetune, action: start, placements: [{node: npu-1, devices: [2, 3], group: A}]}
      - {job: probe, action: start, placements: [{node: npu-2, devices: [4], group: B}]}
      - {job: sweep, action: wait, reason: no-room}
      - {job: eval, action: wait, reason: held, by: sweep}
      - {job: odd, action: reject, reason: {code: invalid-request, message: "1, 2, 4 or 8 chips"}}

  - name: TI-ONE FIFO holds both small jobs
    snapshot: blocked-head.yaml
    policy: ti-one/fifo.json
    expect:
      - {job: small, action: wait, by: large}
      - {job: minor, action: wait, by: large}

  - name: TI-ONE priority traversal lets the equal pass
    snapshot: blocked-head.yaml
    policy: ti-one/priority-traversal.json
    expect:
      - {job: small, action: start}
      - {job: minor, action: wait, by: large}

  - name: TI-ONE traversal starts both
    snapshot: blocked-head.yaml
    policy: ti-one/traversal.json
    expect: [{job: small, action: start}, {job: minor, action: start}]

  - name: tags outrank the default, and a protected service stays while a task goes
    policy: ti-one/tags-and-protected-services.json
    given:
      nodes: [{name: n1, cpu: 2}]
      jobs:
        - {id: demo, kind: service, tags: {stage: experiment}, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: train, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: api, kind: service, tags: {stage: production}, resources: {cpu: 1}}
    expect: [{job: train, action: preempt, priority: 5}, {job: api, action: start, priority: 0}]

  - name: PAI FIFO starts the higher priority and holds the equal
    snapshot: blocked-head.yaml
    policy: pai/fifo.json
    expect: [{job: minor, action: start}, {job: small, action: wait, by: large}]

  - name: PAI round-robin starts both
    snapshot: blocked-head.yaml
    policy: pai/round-robin.json
    expect: [{job: minor, action: start}, {job: small, action: start}]

  - name: PAI balance lets jobs pass one that has timed out
    snapshot: blocked-head.yaml
    policy: pai/balance.json
    expect: [{job: minor, action: start}, {job: small, action: start}]

  - name: PAI intelligent promotes the job that has waited
    snapshot: blocked-head.yaml
    policy: pai/intelligent.json
    expect:
      - {job: minor, action: start}
      - {job: small, action: start, priority: 1}
      - {job: large, action: wait, priority: 2}
