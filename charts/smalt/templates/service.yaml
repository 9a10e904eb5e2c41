apiVersion: v1
kind: Service
metadata: {{- include "smalt.metadata" . | nindent 2 }}
spec:
  selector: {{- include "smalt.selectorLabels" . | nindent 4 }}
  ports:
    - {name: metrics, port: {{ .Values.metrics.port }}, targetPort: metrics}
    {{- if .Values.webhook.enabled }}
    - {name: webhook, port: 443, targetPort: webhook}
    {{- end }}
