tokens:
  - name: dashboard
    role: reader
    token: open-sesame-0123456789
  - name: vision-ci
    role: submitter
    sha256: 5d1c0b6f0e4a47a3b8c2d9e7f61a3c58904be27d6f1a8c3e5b7d9f02468ace13
    tenant: vision
    kinds: [task, notebook]
    highestPriority: {ti-one: P3, pai: 6}
