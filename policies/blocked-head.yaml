# A large job cannot start, and two small ones behind it could. Decide it with each document to see how the modes differ.
# Its priorities are left to the document, except that of "minor", which is lower than TI-ONE's 5 and higher than PAI's 1.
now: 2026-03-02T10:00:00Z
nodes:
  - {name: gpu-1, devices: {type: A100, count: 8}}
jobs:
  - {id: busy, preemptible: false, resources: {devices: 4}, running: {placements: [{node: gpu-1}]}}
  - {id: large, submittedAt: 2026-03-02T09:45:00Z, resources: {devices: 8}}
  - {id: small, submittedAt: 2026-03-02T09:58:00Z, resources: {devices: 1}}
  - {id: minor, submittedAt: 2026-03-02T09:59:00Z, priority: 7, resources: {devices: 1}}
