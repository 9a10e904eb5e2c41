{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "smalt.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "smalt.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if or .Values.webhook.enabled $policy.allowMetricsFrom }}
  ingress:
    {{- if .Values.webhook.enabled }}
    - ports: [{protocol: TCP, port: 9443}]
      from:
        {{- range $policy.webhookClients.cidrs | default $policy.kubeApiServer.cidrs }}
        - ipBlock: {cidr: {{ quote . }}}
        {{- end }}
    {{- end }}
    {{- with $policy.allowMetricsFrom }}
    - ports: [{protocol: TCP, port: {{ $.Values.metrics.port }}}]
      from: {{ toJson . }}
    {{- end }}
  {{- end }}
  egress:
    - ports:
        {{- range $policy.kubeApiServer.ports }}
        - {protocol: TCP, port: {{ . }}}
        {{- end }}
      to:
        {{- range $policy.kubeApiServer.cidrs }}
        - ipBlock: {cidr: {{ quote . }}}
        {{- end }}
    {{- if $policy.dns.enabled }}
    {{- $dns := $policy.dns }}
    - ports:
        {{- range $dns.ports | default (list 53) }}
        - {protocol: UDP, port: {{ . }}}
        - {protocol: TCP, port: {{ . }}}
        {{- end }}
      to:
        - namespaceSelector:
            matchLabels: {{ include "smalt.withoutNulls" (dig "namespaceSelector" (dict "kubernetes.io/metadata.name" "kube-system") $dns) }}
          podSelector:
            matchLabels: {{ include "smalt.withoutNulls" (dig "podSelector" (dict "k8s-app" "kube-dns") $dns) }}
        {{- range $dns.cidrs }}
        - ipBlock: {cidr: {{ quote . }}}
        {{- end }}
    {{- end }}
    {{- if and (has "neutron" .Values.controllers) (not .Values.webhook.standalone) }}
    # The health probe.
    - ports: [{protocol: TCP, port: 9696}]
      to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: neutron}}
          {{- if not .Values.rbac.namespaceScoped }}
          namespaceSelector: {}
          {{- end }}
    {{- end }}
    {{- if and (has "controlplane" .Values.controllers) (not .Values.webhook.standalone) }}
    # Logins and lookups in Keystone.
    - ports: [{protocol: TCP, port: 5000}]
      to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: keystone}}
          {{- if not .Values.rbac.namespaceScoped }}
          namespaceSelector: {}
          {{- end }}
    {{- with $policy.keystone.cidrs }}
    - ports:
        {{- range $policy.keystone.ports }}
        - {protocol: TCP, port: {{ . }}}
        {{- end }}
      to:
        {{- range . }}
        - ipBlock: {cidr: {{ quote . }}}
        {{- end }}
    {{- end }}
    {{- end }}
    {{- range $policy.extraEgress }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
