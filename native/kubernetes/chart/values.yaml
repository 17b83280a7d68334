# docs/kubernetes/install.md explains these values.

image:
  # Build the image from native/Containerfile, and name it here.
  repository: docket
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Writes nothing to the cluster, and reports where Docket would have decided otherwise.
observe: false
# The schedulers whose pods are observed. All of them, if empty.
observeSchedulers: []

# The whole policy, as a mapping or as text. The default is files/policy.yaml.
policy:
# Files that are laid over the shipped rules, by name: rules, data, tests and gates.
rules: {}
# Files that are tried in the place of those, and never acted on.
shadowRules: {}
# ConfigMaps of your own to use instead. The policy's key is policy.yaml.
existingConfigMaps:
  policy: ""
  rules: ""

ascend:
  # Lets Docket read NodeD's reports in the namespace mindx-dl. helm install does so anyway if it finds that namespace.
  nodeD: false

# More than one needs a database.
replicas: 1
lease:
  # In kube-system. Releases that schedule the same pods must name the same Lease.
  name: docket

database:
  # A Secret with the JDBC URL of a PostgreSQL database. With it, the chart claims no volume.
  existingSecret: ""
  key: url
persistence:
  # Without a volume or a database, a new pod forgets rollbacks, revisions, history and past use.
  enabled: true
  size: 8Gi
  # The cluster's default class, if empty.
  storageClass: ""
  existingClaim: ""
keepHistory: 7d

tokens:
  # A Secret with the keys admin-token, reader-token and tokens.yaml. The chart generates one, if empty.
  existingSecret: ""
  # Further entries of the generated tokens.yaml, each with a name, a role and a sha256.
  extra: []
oidc:
  # Turns single sign-on on: the keys of the file in docs/server/sign-on.md, apart from clientSecretFile and caFile.
  settings: {}
  # A Secret with the key client-secret.
  existingSecret: ""
  # A ConfigMap with the key ca.crt, if the provider's certificate is from a private CA.
  caConfigMap: ""
tls:
  # A Secret of type kubernetes.io/tls.
  existingSecret: ""

service:
  type: ClusterIP
  port: 8080
  annotations: {}

# These two need the kinds of the Prometheus Operator.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  tlsConfig: {}
alerts:
  enabled: false
  labels: {}
# A ConfigMap for the sidecar of Grafana's chart.
dashboard:
  enabled: false
  labels: {grafana_dashboard: "1"}

resources:
  requests: {cpu: 500m, memory: 2Gi}
  limits: {memory: 2Gi}
javaOptions: -XX:MaxRAMPercentage=60
extraArgs: []
extraEnv: []

priorityClassName: system-cluster-critical
# The image's user, who alone can read the compiled rules in it.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
