{{- if and .Values.webhook.enabled (not .Values.webhook.existingSecret) }}
{{- $name := include "smalt.fullname" . }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-selfsigned
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "smalt.labels" . | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-webhook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "smalt.labels" . | nindent 4 }}
spec:
  secretName: {{ $name }}-webhook-cert
  dnsNames:
    - {{ $name }}.{{ .Release.Namespace }}.svc
    - {{ $name }}.{{ .Release.Namespace }}.svc.cluster.local
  issuerRef:
    kind: Issuer
    name: {{ $name }}-selfsigned
{{- end }}
