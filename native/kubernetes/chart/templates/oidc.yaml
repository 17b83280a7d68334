{{- if .Values.oidc.settings }}
{{- $file := deepCopy .Values.oidc.settings }}
{{- if .Values.oidc.existingSecret }}
{{- $_ := set $file "clientSecretFile" "client-secret" }}
{{- end }}
{{- if .Values.oidc.caConfigMap }}
{{- $_ := set $file "caFile" "ca.crt" }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "docket.metadata" (list . "-oidc" dict) | nindent 2 }}
data:
  oidc.yaml: {{ toPrettyJson $file | quote }}
{{- end }}
