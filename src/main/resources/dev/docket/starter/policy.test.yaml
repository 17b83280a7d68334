# yaml-language-server: $schema=schemas/test.schema.json
tests:
  - name: a production service evicts a task
    policy: policy.yaml
    given:
      nodes: [{name: n1, devices: {type: A100, count: 2}}]
      jobs:
        - {id: train, resources: {devices: 2}, running: {placements: [{node: n1}]}}
        - {id: chat, kind: service, tags: {stage: production}, resources: {devices: 1}}
    expect:
      - {job: train, action: preempt, by: chat}
      - {job: chat, action: start, priority: 0}
      - {job: train, action: wait, reason: no-room}
