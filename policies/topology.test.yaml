# Jobs with keepWithin.
tests:
  - name: All replicas go in the tightest rack that fits
    given:
      nodes: &racks
        - {name: a1, devices: &four {type: A100, count: 4}, labels: {rack: a}}
        - {name: a2, devices: *four, labels: {rack: a}}
        - {name: a3, devices: *four, labels: {rack: a}}
        - {name: b1, devices: *four, labels: {rack: b}}
        - {name: c1, devices: *four, labels: {rack: c}}
        - {name: c2, devices: *four, labels: {rack: c}}
        - {name: loose, devices: {type: A100, count: 8}}
      jobs: [{id: j, replicas: 2, keepWithin: rack, resources: {devices: 4}}]
    expect: [{job: j, action: start, placements: [{node: c1}, {node: c2}]}]

  - name: Room in several racks is fragmented
    given:
      nodes: *racks
      jobs:
        - &onA {id: on-a, priority: 5, resources: {devices: 1}, running: {placements: [{node: a1}]}}
        - {id: j, priority: 5, replicas: 3, keepWithin: rack, resources: {devices: 4}}
    expect: [{job: j, action: wait, reason: {code: fragmented, message: all within one rack}}]

  - name: Victims are taken from one rack
    given:
      nodes: *racks
      jobs:
        - *onA
        - {id: on-c, priority: 9, resources: {devices: 1}, running: {placements: [{node: c1}]}}
        - {id: j, replicas: 3, keepWithin: rack, resources: {devices: 4}}
    expect:
      - {job: on-a, action: preempt}
      - {job: j, action: start, placements: [{node: a1}, {node: a2}, {node: a3}]}
      - {job: on-a, action: start}

  - name: A job that no rack can take never fits, nor does one with a label that no node has
    given:
      nodes: *racks
      jobs:
        - {id: wide, replicas: 4, keepWithin: rack, resources: {devices: 4}}
        - {id: typo, keepWithin: rak, resources: {devices: 1}}
    expect:
      - {job: wide, action: wait, reason: never-fits}
      - {job: typo, action: wait, reason: {code: never-fits, message: "did you mean rack?"}}

  - name: An elastic job takes the rack with room for the most, and grows only there
    given:
      nodes: *racks
      jobs:
        - {id: old, replicas: 4, minReplicas: 1, keepWithin: rack, resources: {devices: 4}, running: {placements: [{node: c1}]}}
        - {id: new, replicas: 4, minReplicas: 1, keepWithin: rack, resources: {devices: 4}}
    expect:
      - {job: new, action: start, placements: [{node: a1}, {node: a2}, {node: a3}]}
      - {job: old, action: grow, placements: [{node: c2}]}
