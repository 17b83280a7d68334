addRules: team-off-rack.drl
tests:
  - name: the team goes to another rack, and others do not
    given:
      nodes:
        - {name: n1, labels: {rack: r1}, devices: {type: A100, count: 1}}
        - {name: n2, labels: {rack: r2}, devices: {type: A100, count: 1}}
      jobs:
        - {id: asr, tenant: speech, resources: {devices: 1}}
        - {id: ocr, tenant: vision, resources: {devices: 1}}
    expect:
      - {job: asr, action: start, placements: [{node: n2}]}
      - {job: ocr, action: start, placements: [{node: n1}]}

  - name: with no other rack it waits, says why, and holds nobody
    given:
      nodes: [{name: n1, labels: {rack: r1}}]
      jobs: [{id: asr, tenant: speech}, {id: ocr, tenant: vision}]
    expect:
      - {job: asr, action: wait, reason: {code: never-fits, message: rack r1 is closed to speech}}
      - {job: ocr, action: start}
