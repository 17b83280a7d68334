addRules: night-boost.drl
tests:
  - name: at night the tagged task goes first
    given:
      now: 2026-03-02T15:00:00Z
      policy: {ResourceRule: {DefaultPriority: 5}, Options: {params: {timeZone: Asia/Shanghai}}}
      nodes: &nodes [{name: n1, cpu: 1}]
      jobs: &jobs
        - {id: plain, resources: {cpu: 1}}
        - {id: batch, tags: {window: night}, resources: {cpu: 1}}
    expect: [{job: batch, action: start, priority: 3}, {job: plain, action: wait, priority: 5}]

  - name: by day it keeps its place
    given:
      now: 2026-03-02T15:00:00Z
      policy: {ResourceRule: {DefaultPriority: 5}}
      nodes: *nodes
      jobs: *jobs
    expect: [{job: plain, action: start}, {job: batch, action: wait, priority: 5}]
