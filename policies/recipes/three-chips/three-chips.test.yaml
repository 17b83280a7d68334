addRules: three-chips.drl
tests:
  - name: 3 chips take the ring that they fill, and 5 are still invalid
    given:
      nodes: [{name: n1, devices: {type: Ascend910, count: 8, unhealthy: [4]}}]
      jobs:
        - {id: first, resources: {devices: 3}}
        - {id: second, resources: {devices: 3}}
        - {id: five, resources: {devices: 5}}
    expect:
      - {job: first, action: start, placements: [{devices: [5, 6, 7], group: A}]}
      - {job: second, action: start, placements: [{devices: [0, 1, 2], group: B}]}
      - {job: five, action: reject, reason: {code: invalid-request, message: "1, 2, 3, 4 or 8"}}
