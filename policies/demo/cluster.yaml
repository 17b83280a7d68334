# The nodes and jobs of `docket serve --demo`, which submits the jobs one by one. It goes with policy.yaml.
nodes:
  - {name: npu-1, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8}}
  - {name: npu-2, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8}}
  - {name: npu-3, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8, unhealthy: [7]}}
  - {name: npu-4, cpu: 192, memory: 768Gi, devices: {type: Ascend910, count: 8}}
  - {name: gpu-1, cpu: 96, memory: 1Ti, devices: {type: A100, count: 8}}
  - {name: gpu-2, cpu: 96, memory: 1Ti, devices: {type: A100, count: 8}}
  - {name: t4-1, cpu: 48, memory: 192Gi, devices: {type: T4, count: 4}}
  - {name: t4-2, cpu: 48, memory: 192Gi, devices: {type: T4, count: 4}, unschedulable: true}

jobs:
  # Running
  - id: pretrain
    tenant: speech
    priority: 3
    replicas: 2
    resources: {cpu: 96, memory: 512Gi, devices: 8, deviceTypes: [Ascend910]}
    running:
      placements:
        - {node: npu-1, devices: [0, 1, 2, 3, 4, 5, 6, 7]}
        - {node: npu-2, devices: [0, 1, 2, 3, 4, 5, 6, 7]}
  - id: asr
    tenant: speech
    resources: {cpu: 16, memory: 64Gi, devices: 2, deviceTypes: [Ascend910]}
    running: {placements: [{node: npu-3, devices: [0, 1]}]}
  - id: tts
    tenant: speech
    resources: {cpu: 16, memory: 64Gi, devices: 4, deviceTypes: [Ascend910]}
    running: {placements: [{node: npu-4, devices: [0, 1, 2, 3]}]}
  - id: detector
    tenant: vision
    priority: 4
    resources: {cpu: 64, memory: 512Gi, devices: 8, deviceTypes: [A100]}
    running: {placements: [{node: gpu-1, devices: [0, 1, 2, 3, 4, 5, 6, 7]}]}
  - id: segment
    tenant: vision
    resources: {cpu: 32, memory: 256Gi, devices: 4, deviceTypes: [A100]}
    running: {placements: [{node: gpu-2, devices: [0, 1, 2, 3]}]}
  - id: sweep
    tenant: vision
    priority: 6
    resources: {cpu: 32, memory: 128Gi, devices: 4, deviceTypes: [A100]}
    running: {placements: [{node: gpu-2, devices: [4, 5, 6, 7]}]}

  # Waiting
  - {id: align, tenant: speech, resources: {cpu: 16, devices: 2, deviceTypes: [Ascend910]}}
  - {id: wake, tenant: speech, kind: service, resources: {cpu: 2, virtual: vir08, deviceTypes: [Ascend910]}}
  - {id: probe, tenant: speech, resources: {cpu: 4, devices: 1, deviceTypes: [Ascend910]}}
  - {id: ocr, tenant: interns, kind: service, resources: {cpu: 4, devices: 0.5, deviceTypes: [T4]}}
  - {id: lab, tenant: interns, kind: notebook, resources: {cpu: 2, devices: 0.25, deviceTypes: [T4]}}
  - {id: embed, tenant: interns, resources: {cpu: 8, devices: 2, deviceTypes: [T4]}}
  - {id: rerank, tenant: interns, resources: {cpu: 4, devices: 1, deviceTypes: [T4]}}
  - {id: distil, tenant: speech, priority: 6, resources: {cpu: 64, devices: 8, deviceTypes: [Ascend910]}}
  - {id: eval, tenant: speech, priority: 7, resources: {cpu: 4, devices: 1, deviceTypes: [Ascend910]}}
  - {id: odd, tenant: speech, resources: {devices: 3, deviceTypes: [Ascend910]}}
  - {id: chat, tenant: vision, kind: service, tags: {stage: production}, resources: {cpu: 16, devices: 2, deviceTypes: [A100]}}
