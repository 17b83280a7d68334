addRules: protect-checkpointing.drl
tests:
  - name: the tagged job stays, though it is the least important
    given:
      nodes: [{name: n1, cpu: 2}]
      jobs:
        - {id: saving, priority: 9, tags: {checkpointing: "true"}, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: other, priority: 5, resources: {cpu: 1}, running: {placements: [{node: n1}]}}
        - {id: api, kind: service, resources: {cpu: 1}}
    expect: [{job: other, action: preempt}, {job: api, action: start}]
