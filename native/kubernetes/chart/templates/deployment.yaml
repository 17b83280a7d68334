{{- $name := include "docket.name" . }}
{{- $scheme := ternary "HTTP" "HTTPS" (empty .Values.tls.existingSecret) -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "docket.metadata" (list . "" dict) | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if gt (int .Values.replicas) 1 }}
  # A release's new shipped rules go live when no old replica is left, so each stops before its replacement starts.
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
  {{- else }}
  # One process at a time can hold the data folder.
  strategy: {type: Recreate}
  {{- end }}
  selector:
    matchLabels: {{- include "docket.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "docket.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- $annotations := deepCopy .Values.podAnnotations }}
      {{- with .Values.oidc.settings }}
      {{- $_ := set $annotations "checksum/oidc" (toJson . | sha256sum) }}
      {{- end }}
      # There is no checksum of the policy or the rules, as Docket checks and loads them without a restart.
      annotations: {{- toYaml $annotations | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      # A Service named docket would add variables that begin like Docket's own.
      enableServiceLinks: false
      priorityClassName: {{ quote .Values.priorityClassName }}
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      imagePullSecrets: {{- toYaml .Values.imagePullSecrets | nindent 8 }}
      nodeSelector: {{- toYaml .Values.nodeSelector | nindent 8 }}
      tolerations: {{- toYaml .Values.tolerations | nindent 8 }}
      affinity: {{- toYaml .Values.affinity | nindent 8 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "docket.selector" . | nindent 14 }}
      containers:
        - name: docket
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - kube
            - --policy=/etc/docket/policy/policy.yaml
            - --add-rules=/etc/docket/rules
            {{- if .Values.shadowRules }}
            - --shadow-add-rules=/etc/docket/shadow
            {{- end }}
            {{- if .Values.observe }}
            - --observe
            {{- range .Values.observeSchedulers }}
            - {{ printf "--observe-scheduler=%s" . | quote }}
            {{- end }}
            {{- else }}
            - --lease=kube-system/{{ .Values.lease.name }}
            {{- end }}
            - --host=0.0.0.0
            - --port=8080
            # What an observer has recorded of other schedulers' pods must not count as past use later.
            - --data=/var/lib/docket/{{ ternary "observer" "scheduler" .Values.observe }}
            - --keep-history={{ .Values.keepHistory }}
            - --tokens=/etc/docket/tokens/tokens.yaml
            - --admin-token-file=/etc/docket/tokens/admin-token
            {{- if .Values.oidc.settings }}
            - --oidc=/etc/docket/oidc/oidc.yaml
            {{- end }}
            {{- if .Values.tls.existingSecret }}
            - --tls-cert=/etc/docket/tls/tls.crt
            - --tls-key=/etc/docket/tls/tls.key
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: JAVA_OPTS, value: {{ quote .Values.javaOptions }}}
            {{- with .Values.database.existingSecret }}
            - name: DOCKET_DATABASE
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: {{ quote $.Values.database.key }}}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports: [{name: web, containerPort: 8080}]
          # The port opens once the rules are compiled and their tests have passed.
          startupProbe:
            httpGet: {path: /q/health/started, port: web, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /q/health/live, port: web, scheme: {{ $scheme }}}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /q/health/ready, port: web, scheme: {{ $scheme }}}
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          # These are whole folders, as the kubelet never updates a file that is mounted by subPath.
          volumeMounts:
            - {name: policy, mountPath: /etc/docket/policy, readOnly: true}
            - {name: rules, mountPath: /etc/docket/rules, readOnly: true}
            {{- if .Values.shadowRules }}
            - {name: shadow, mountPath: /etc/docket/shadow, readOnly: true}
            {{- end }}
            - {name: tokens, mountPath: /etc/docket/tokens, readOnly: true}
            {{- if .Values.oidc.settings }}
            - {name: oidc, mountPath: /etc/docket/oidc, readOnly: true}
            {{- end }}
            {{- if .Values.tls.existingSecret }}
            - {name: tls, mountPath: /etc/docket/tls, readOnly: true}
            {{- end }}
            - {name: data, mountPath: /var/lib/docket}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: policy, configMap: {name: {{ .Values.existingConfigMaps.policy | default (printf "%s-policy" $name) | quote }}}}
        - {name: rules, configMap: {name: {{ .Values.existingConfigMaps.rules | default (printf "%s-rules" $name) | quote }}}}
        {{- if .Values.shadowRules }}
        - {name: shadow, configMap: {name: {{ $name }}-shadow}}
        {{- end }}
        - {name: tokens, secret: {secretName: {{ include "docket.tokens" . | quote }}}}
        {{- if .Values.oidc.settings }}
        - name: oidc
          projected:
            sources:
              - configMap: {name: {{ $name }}-oidc}
              {{- with .Values.oidc.existingSecret }}
              - secret: {name: {{ quote . }}, items: [{key: client-secret, path: client-secret}]}
              {{- end }}
              {{- with .Values.oidc.caConfigMap }}
              - configMap: {name: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
              {{- end }}
        {{- end }}
        {{- with .Values.tls.existingSecret }}
        - {name: tls, secret: {secretName: {{ quote . }}}}
        {{- end }}
        {{- with include "docket.claim" . }}
        - {name: data, persistentVolumeClaim: {claimName: {{ quote . }}}}
        {{- else }}
        - {name: data, emptyDir: {}}
        {{- end }}
        - {name: tmp, emptyDir: {sizeLimit: 256Mi}}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "docket.metadata" (list . "" dict) | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "docket.selector" . | nindent 6 }}
{{- end }}
