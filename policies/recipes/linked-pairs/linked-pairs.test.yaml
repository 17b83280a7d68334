addRules: linked-pairs.drl
tests:
  - name: two devices come from one pair, and one fills a broken pair
    given:
      nodes: [{name: n1, devices: {type: Duo, count: 6}}]
      jobs:
        - {id: busy, resources: {devices: 1}, running: {placements: [{node: n1, devices: [2]}]}}
        - {id: one, resources: {devices: 1}}
        - {id: two, resources: {devices: 2}}
        - {id: three, resources: {devices: 3}}
    expect:
      - {job: one, action: start, placements: [{devices: [3], group: A}]}
      - {job: two, action: start, placements: [{devices: [0, 1]}]}
      - {job: three, action: reject}

  - name: two free devices of different pairs will not do
    given:
      nodes: [{name: n1, devices: {type: Duo, count: 4, unhealthy: [0]}}, {name: n2, devices: {type: Duo, count: 1}}]
      jobs:
        - {id: busy, resources: {devices: 1}, running: {placements: [{node: n1, devices: [3]}]}}
        - {id: two, resources: {devices: 2}}
    expect: [{job: two, action: wait, reason: fragmented}]
