QueueStrategy: intelligent
Options:
  queue: balance
  placement: pack
  balanceTimeout: 90s
  promotionInterval: PT10M
  preempt: yes
  gracePeriod: 30
  minRuntime: 1h30m
  backfill: true
  params: {racks: [r1, {spare: "07"}]}
  quotas:
    - &all {name: all, max: {devices: 16}}
    - {<<: *all, name: speech, parent: all, weight: 2.5, guaranteed: {A100: 4, cpu: 8, memory: 1Gi}}
