# The policy of `docket serve --demo`. Try DefaultQueue: 2, Preempted: 0, or a smaller max.
ResourceRule: {DefaultPriority: 5, DefaultQueue: 0, Preempted: 1}
TaskRules:
  - AttrRules: [{Key: stage, Value: production}]
    ScheduleRule: {Priority: 0}
Options:
  quotas:
    - {name: speech, guaranteed: {Ascend910: 16}, max: {Ascend910: 40}}
    - {name: vision, guaranteed: {A100: 12}, max: {A100: 24}}
    - {name: interns, max: {devices: 3}}
