{{- with .Values.site.files }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "smalt.siteName" $ | quote }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "smalt.labels" $ | nindent 4 }}
immutable: true
data:
  {{- range $path, $text := . }}
  {{ sha1sum $path | quote }}: {{ toJson $text }}
  {{- end }}
{{- end }}
