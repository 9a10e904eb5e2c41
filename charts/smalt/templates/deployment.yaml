{{- $logging := .Values.logging }}
{{- $level := $logging.level | default ($logging.development | ternary "debug" "info") }}
{{- $encoder := $logging.encoder | default ($logging.development | ternary "console" "json") }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "smalt.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "smalt.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "smalt.labels" . | nindent 8 }}
    spec:
      serviceAccountName: {{ include "smalt.serviceAccountName" . | quote }}
      enableServiceLinks: false
      securityContext: {{ include "smalt.withoutNulls" .Values.podSecurityContext }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "smalt.selectorLabels" . | nindent 14 }}
      {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      containers:
        - name: manager
          image: {{ include "smalt.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - operator
            - --controllers={{ join "," .Values.controllers }}
            - --enable-controllers={{ not .Values.webhook.standalone }}
            - --enable-webhooks={{ .Values.webhook.enabled }}
            - --metrics-bind-address=:{{ .Values.metrics.port }}
            - --max-concurrent-reconciles={{ .Values.controller.maxConcurrentReconciles }}
            - --clusters-namespace={{ .Values.controller.clustersNamespace }}
            - --log-level={{ eq $level "warn" | ternary "warning" $level }}
            - --log-format={{ eq $encoder "console" | ternary "text" "json" }}
            {{- if .Values.rbac.namespaceScoped }}
            - --namespace={{ .Release.Namespace }}
            {{- end }}
            {{- with .Values.controller.defaultImagePullPolicy }}
            - --default-image-pull-policy={{ . }}
            {{- end }}
            {{- if .Values.site.files }}
            - --site=/etc/smalt/site
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: {{ .Values.metrics.port }}}
            - {name: health, containerPort: 8081}
            {{- if .Values.webhook.enabled }}
            - {name: webhook, containerPort: 9443}
            {{- end }}
          # Loading the playbooks takes a while on a busy node.
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if .Values.webhook.enabled }}
          # The API server goes on calling a pod until it sees the endpoint go.
          lifecycle:
            preStop:
              sleep: {seconds: 3}
          {{- end }}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if .Values.webhook.enabled }}
            - {name: webhook-cert, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
            {{- end }}
            {{- if .Values.site.files }}
            - {name: site, mountPath: /etc/smalt/site, readOnly: true}
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        # The runner's files never reach a disk.
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 128Mi}
        {{- if .Values.webhook.enabled }}
        - name: webhook-cert
          secret:
            secretName: {{ .Values.webhook.existingSecret | default (printf "%s-webhook-cert" (include "smalt.fullname" .)) | quote }}
            defaultMode: 288 # 0440
        {{- end }}
        {{- with .Values.site.files }}
        - name: site
          configMap:
            name: {{ include "smalt.siteName" $ | quote }}
            items:
              {{- range $path, $_ := . }}
              - {key: {{ sha1sum $path | quote }}, path: {{ quote $path }}}
              {{- end }}
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
