# Apply rbac.yaml first. Build the image from native/Containerfile, and put your registry's name for it in place of docket:0.2.0.
# This is the scheduler alone. The Helm chart in chart/ adds probes, metrics, the console and a volume.
apiVersion: v1
kind: ConfigMap
metadata: {name: docket-policy, namespace: docket}
data:
  policy.yaml: |
    ResourceRule: {DefaultPriority: 5, DefaultQueue: 1, Preempted: 1}
---
# Laid over the shipped rules. A *.test.yaml beside them must pass before a change goes live.
apiVersion: v1
kind: ConfigMap
metadata: {name: docket-rules, namespace: docket}
data:
  team.drl: |
    package docket;

    import dev.docket.facts.*;

    rule "A pod labelled checkpointing is never evicted"
    when
        $eviction : Eviction( victim.hasTag("checkpointing") )
    then
        $eviction.forbid();
    end
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: docket, namespace: docket}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: docket}
  template:
    metadata:
      labels: {app.kubernetes.io/name: docket}
    spec:
      serviceAccountName: docket
      priorityClassName: system-cluster-critical
      # The image's user, who alone can read the compiled rules in it.
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: docket}
      containers:
        - name: docket
          image: docket:0.2.0
          args: [kube, --policy, /etc/docket/policy/policy.yaml, --add-rules, /etc/docket/rules]
          env:
            - {name: JAVA_OPTS, value: "-XX:MaxRAMPercentage=60"}
          resources:
            requests: {cpu: 500m, memory: 1536Mi}
            limits: {memory: 1536Mi}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          # Whole folders: the kubelet never updates a file that is mounted by subPath.
          volumeMounts:
            - {name: policy, mountPath: /etc/docket/policy, readOnly: true}
            - {name: rules, mountPath: /etc/docket/rules, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: policy, configMap: {name: docket-policy}}
        - {name: rules, configMap: {name: docket-rules}}
        - {name: tmp, emptyDir: {sizeLimit: 256Mi}}
