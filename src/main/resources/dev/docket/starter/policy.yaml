# yaml-language-server: $schema=schemas/policy.schema.json
# A TI-ONE policy. Priorities run from P0, the highest, to P9.
ResourceRule:
  DefaultPriority: 5
  DefaultQueue: 0 # strict FIFO
  Preempted: 1
TaskRules:
  - AttrRules: [{Key: stage, Value: production}]
    ScheduleRule: {Priority: 0}
