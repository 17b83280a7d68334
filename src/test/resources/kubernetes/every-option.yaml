# Values that turn on all that the chart's defaults leave off.
replicas: 2
database: {existingSecret: postgres, key: jdbc}
tls: {existingSecret: certificate}
tokens: {existingSecret: own-tokens}
existingConfigMaps: {policy: own-policy, rules: own-rules}
shadowRules: {next.drl: "package docket;\n"}
image: {repository: registry.example/docket, tag: "1"}
imagePullSecrets: [{name: registry}]
service: {type: NodePort, port: 443, annotations: {team: platform}}
serviceMonitor: {enabled: true, labels: {release: prometheus}, tlsConfig: {serverName: docket.example}}
alerts: {enabled: true, labels: {release: prometheus}}
dashboard: {enabled: true}
extraArgs: [--lease-duration=30s]
extraEnv: [{name: TZ, value: UTC}]
podAnnotations: {team: platform}
podLabels: {team: platform}
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: nvidia.com/gpu.product, operator: DoesNotExist}]}}
oidc:
  settings:
    issuer: https://login.example.com/realms/lab
    clientId: docket
    roles: [{value: ops, role: admin}, {value: "*", role: reader}]
  existingSecret: docket-client
  caConfigMap: lab-ca
