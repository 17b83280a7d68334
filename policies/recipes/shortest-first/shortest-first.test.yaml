addRules: shortest-first.drl
tests:
  - name: the shortest starts, and the next shortest holds the rest
    given:
      policy: {Options: {queue: shortest-first}}
      nodes: &nodes [{name: n1, cpu: 1}]
      jobs: &jobs
        - {id: unknown, resources: {cpu: 1}}
        - {id: long, tags: {minutes: 600}, resources: {cpu: 1}}
        - {id: short, tags: {minutes: 5}, resources: {cpu: 1}}
    expect: [{job: short, action: start}, {job: unknown, action: wait, by: long}]

  - name: other modes are unchanged
    given: {nodes: *nodes, jobs: *jobs}
    expect: [{job: unknown, action: start}]
