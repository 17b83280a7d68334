apiVersion: v2
name: docket
description: A scheduler for GPU and NPU clusters whose policy is written as rules
type: application
version: 0.2.0
appVersion: 0.2.0
