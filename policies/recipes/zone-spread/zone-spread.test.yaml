addRules: zone-spread.drl
tests:
  - name: a service spreads over the zones, and a task packs as before
    given:
      nodes: &nodes
        - {name: n1, labels: {zone: east}, devices: {type: A10, count: 4}}
        - {name: n2, labels: {zone: east}, devices: {type: A10, count: 4}}
        - {name: n3, labels: {zone: west}, devices: {type: A10, count: 4}}
      jobs:
        - {id: api, kind: service, replicas: 2, resources: {devices: 1}}
        - {id: train, replicas: 2, resources: {devices: 1}}
    expect:
      - {job: api, action: start, placements: [{node: n1}, {node: n3}]}
      - {job: train, action: start, placements: [{node: n1}, {node: n1}]}

  - name: three replicas never fit in two zones
    given:
      nodes: *nodes
      jobs: [{id: api, kind: service, replicas: 3, resources: {devices: 1}}]
    expect: [{job: api, action: wait, reason: {code: never-fits, message: its zone has a replica already}}]
