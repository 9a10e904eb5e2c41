{{- /* A Role in `namespace`, or without one a ClusterRole, and its binding to the operator. */}}
{{- define "smalt.grant" }}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- $metadata := dict "name" .name "labels" (include "smalt.labels" .root | fromYaml) | merge (pick . "namespace") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote .name }}}
subjects:
  - kind: ServiceAccount
    name: {{ include "smalt.serviceAccountName" .root | quote }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}

{{- $name := include "smalt.fullname" . }}
{{- $clusterName := include "smalt.clusterName" . }}
{{- $scoped := .Values.rbac.namespaceScoped }}
{{- $reconciles := not .Values.webhook.standalone }}

{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "smalt.serviceAccountName" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "smalt.labels" . | nindent 4 }}
{{- end }}

{{- if or (not $scoped) .Values.rbac.clusterLookups }}
{{- $ruleSet := and $reconciles (not $scoped) | ternary "rules" "admissionRules" }}
{{- include "smalt.grant" (dict "root" . "name" $clusterName "rules" (include "smalt.ofControllers" (list . $ruleSet))) }}
{{- end }}

{{- if $reconciles }}
{{- $rules := "- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}" }}
{{- include "smalt.grant" (dict "root" . "name" (printf "%s-leader-election" $name) "namespace" .Release.Namespace "rules" $rules) }}
{{- end }}

{{- if and $reconciles $scoped }}
{{- $rules := include "smalt.ofControllers" (list . "namespacedRules") }}
{{- include "smalt.grant" (dict "root" . "name" $name "namespace" .Release.Namespace "rules" $rules) }}
{{- if .Values.rbac.targetClusters }}
{{- $rules = "- {apiGroups: [''], resources: [secrets], verbs: [get]}" }}
{{- include "smalt.grant" (dict "root" . "name" $clusterName "namespace" .Values.controller.clustersNamespace "rules" $rules) }}
{{- end }}
{{- end }}

{{- if and $reconciles .Values.site.rules }}
{{- $place := dict "name" (printf "%s-site" $clusterName) }}
{{- if $scoped }}
{{- $place = dict "name" (printf "%s-site" $name) "namespace" .Release.Namespace }}
{{- end }}
{{- include "smalt.grant" (merge (dict "root" . "rules" (toYaml .Values.site.rules)) $place) }}
{{- end }}
