# yaml-language-server: $schema=schemas/test.schema.json
tests:
  - name: a job that is due today goes first
    policy: policy.yaml
    given:
      nodes: [{name: n1, cpu: 1}]
      jobs:
        - {id: plain, resources: {cpu: 1}}
        - {id: due, tags: {deadline: today}, resources: {cpu: 1}}
    expect:
      - {job: due, action: start, priority: 4}
      - {job: plain, action: wait, priority: 5}
