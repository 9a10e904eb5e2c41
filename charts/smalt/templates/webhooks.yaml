{{- if .Values.webhook.enabled }}
{{- $name := include "smalt.fullname" . }}
{{- range $adjective := list "Mutating" "Validating" }}
{{- $kind := printf "%sWebhookConfiguration" $adjective }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ include "smalt.clusterName" $ }}-{{ lower $adjective }}
  labels: {{- include "smalt.labels" $ | nindent 4 }}
  {{- if not $.Values.webhook.existingSecret }}
  annotations:
    cert-manager.io/inject-ca-from: {{ $.Release.Namespace }}/{{ $name }}-webhook
  {{- end }}
webhooks:
  {{- range $webhook := include "smalt.ofControllers" (list $ "webhooks" $kind) | fromYamlArray }}
  {{- $_ := mergeOverwrite $webhook.clientConfig.service (dict "namespace" $.Release.Namespace "name" $name) }}
  {{- with $.Values.webhook.caBundle }}
  {{- $_ := set $webhook.clientConfig "caBundle" (b64enc .) }}
  {{- end }}
  {{- if $.Values.rbac.namespaceScoped }}
  {{- $_ := set $webhook "namespaceSelector" (dict "matchLabels" (dict "kubernetes.io/metadata.name" $.Release.Namespace)) }}
  {{- end }}
  {{- list $webhook | toYaml | nindent 2 }}
  {{- end }}
{{- end }}
{{- end }}
