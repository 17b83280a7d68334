# yaml-language-server: $schema=schemas/snapshot.schema.json
# A cluster at one instant, to try rules on.
now: 2026-03-02T10:00:00Z
nodes:
  - {name: gpu-1, cpu: 96, memory: 1Ti, devices: {type: A100, count: 8}}
jobs:
  - id: chat
    kind: service
    tags: {stage: production}
    resources: {cpu: 16, devices: 2}
  - id: scratch
    kind: notebook
    resources: {cpu: 8, devices: 4}
  - id: train
    resources: {cpu: 32, devices: 4}
