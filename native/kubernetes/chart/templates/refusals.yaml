{{- if and (gt (int .Values.replicas) 1) .Values.observe }}
{{- fail "observe takes no Lease, so each replica would count every pod again; set replicas=1" }}
{{- end }}
{{- if and (gt (int .Values.replicas) 1) (not .Values.database.existingSecret) }}
{{- fail "replicas above 1 need database.existingSecret, or a new leader would forget rollbacks and past use" }}
{{- end }}
{{- if and .Values.observeSchedulers (not .Values.observe) }}
{{- fail "observeSchedulers needs observe=true; without it, Docket binds and evicts pods" }}
{{- end }}
{{- if and .Values.policy .Values.existingConfigMaps.policy }}
{{- fail "set policy or existingConfigMaps.policy, and not both" }}
{{- end }}
{{- if and .Values.rules .Values.existingConfigMaps.rules }}
{{- fail "set rules or existingConfigMaps.rules, and not both" }}
{{- end }}
{{- if and .Values.tokens.extra .Values.tokens.existingSecret }}
{{- fail "tokens.extra is for the generated Secret; put the entries in the tokens.yaml of tokens.existingSecret" }}
{{- end }}
{{- if and .Values.persistence.existingClaim (not (include "docket.claim" .)) }}
{{- fail "persistence.existingClaim is not used with a database, or with persistence.enabled=false" }}
{{- end }}
{{- if and .Values.serviceMonitor.enabled .Values.tls.existingSecret (not .Values.serviceMonitor.tlsConfig) }}
{{- fail "with tls.existingSecret, set serviceMonitor.tlsConfig, since Prometheus calls each pod by its address" }}
{{- end }}
{{- with .Values.oidc }}
{{- if and (or .settings .existingSecret .caConfigMap) (not (and .settings.issuer .settings.clientId .settings.roles)) }}
{{- fail "single sign-on needs issuer, clientId and roles in oidc.settings" }}
{{- end }}
{{- if and .settings (gt (int $.Values.replicas) 1) (not .existingSecret) }}
{{- fail "replicas above 1 need oidc.existingSecret, or they cannot read each other's sessions" }}
{{- end }}
{{- end }}
