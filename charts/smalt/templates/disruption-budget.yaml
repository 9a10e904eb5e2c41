{{- if and .Values.podDisruptionBudget.enabled (gt (int .Values.replicas) 1) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "smalt.metadata" . | nindent 2 }}
spec:
  {{- omit .Values.podDisruptionBudget "enabled" | default (dict "minAvailable" 1) | toYaml | nindent 2 }}
  selector:
    matchLabels: {{- include "smalt.selectorLabels" . | nindent 6 }}
{{- end }}
