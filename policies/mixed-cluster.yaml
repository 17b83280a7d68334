# A GPU node and two Ascend nodes. One answer shows a tag priority, a preemption, a held job and HCCS groups.
now: 2026-03-02T10:00:00Z

policy:
  ResourceRule: {DefaultPriority: 5, DefaultQueue: 0, Preempted: 1}
  TaskRules:
    - AttrRules: [{Key: stage, Value: production}]
      ScheduleRule: {Priority: 0}

nodes:
  - {name: gpu-1, cpu: 96, memory: 1Ti, devices: {type: A100, count: 4}}
  - {name: npu-1, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8}}
  - {name: npu-2, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8, unhealthy: [7]}}

jobs:
  # Running
  - id: sweep
    resources: {cpu: 32, devices: 4, deviceTypes: [A100]}
    running: {placements: [{node: gpu-1, devices: [0, 1, 2, 3]}]}
  - id: asr
    resources: {cpu: 16, devices: 2, deviceTypes: [Ascend910]}
    running: {placements: [{node: npu-1, devices: [0, 1]}]}

  # Waiting
  - id: chat
    kind: service
    tags: {stage: production}
    resources: {cpu: 16, memory: 128Gi, devices: 2, deviceTypes: [A100]}
  - id: finetune
    resources: {cpu: 16, devices: 2, deviceTypes: [Ascend910]}
  - id: probe
    resources: {cpu: 4, devices: 1, deviceTypes: [Ascend910]}
  - id: eval
    priority: 7
    resources: {cpu: 4, devices: 1, deviceTypes: [A100]}
  - id: odd
    resources: {devices: 3, deviceTypes: [Ascend910]}
