{{- define "smalt.name" -}}
{{ .Values.nameOverride | default .Chart.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "smalt.fullname" -}}
{{- $name := include "smalt.name" . }}
{{- $joined := contains $name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name $name) }}
{{- .Values.fullnameOverride | default $joined | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* For objects outside the release's namespace. Namespace-scoped releases of one name can then share a cluster. */}}
{{- define "smalt.clusterName" -}}
{{ include "smalt.fullname" . }}{{ if .Values.rbac.namespaceScoped }}-{{ .Release.Namespace }}{{ end }}
{{- end }}

{{- define "smalt.selectorLabels" -}}
app.kubernetes.io/name: {{ include "smalt.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "smalt.labels" -}}
{{ include "smalt.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* The metadata of an object that is named after the release. */}}
{{- define "smalt.metadata" -}}
name: {{ include "smalt.fullname" . | quote }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "smalt.labels" . | nindent 2 }}
{{- end }}

{{- define "smalt.serviceAccountName" -}}
{{ .Values.serviceAccount.name | default (include "smalt.fullname" .) }}
{{- end }}

{{- define "smalt.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}

{{/* Takes the root and a path in generated/controllers.yaml. Gives, as YAML, that list joined over the enabled controllers. */}}
{{- define "smalt.ofControllers" -}}
{{- $root := first . }}
{{- $known := $root.Files.Get "generated/controllers.yaml" | fromYaml }}
{{- $joined := list }}
{{- range $controller := $root.Values.controllers }}
{{- $found := get $known $controller }}
{{- range rest $ }}{{ $found = get $found . }}{{ end }}
{{- $joined = concat $joined $found }}
{{- end }}
{{- uniq $joined | toYaml }}
{{- end }}

{{/* Named after its content, so that a new site rolls the pods and never changes under a running one. */}}
{{- define "smalt.siteName" -}}
{{ include "smalt.fullname" . }}-site-{{ toJson .Values.site.files | sha256sum | trunc 8 }}
{{- end }}

{{- /* A mapping as JSON. Helm keeps a null that has no default to remove. */}}
{{- define "smalt.withoutNulls" -}}
{{- $kept := dict }}
{{- range $key, $value := . }}
{{- if not (kindIs "invalid" $value) }}
{{- $_ := set $kept $key $value }}
{{- end }}
{{- end }}
{{- toJson $kept }}
{{- end }}
