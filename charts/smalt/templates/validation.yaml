{{- /* Rules across values, which the schema could not explain. */}}
{{- with .Values }}
{{- if and .rbac.namespaceScoped (has "controlplane" .controllers) }}
{{- fail "rbac.namespaceScoped=true is not supported by the controlplane controller, which creates Namespaces and ClusterRoleBindings. Set controllers={neutron}" }}
{{- end }}
{{- if and .webhook.standalone (not .webhook.enabled) }}
{{- fail "webhook.standalone=true needs webhook.enabled=true, or the pods would do nothing" }}
{{- end }}
{{- if and .webhook.enabled (ne (empty .webhook.existingSecret) (empty .webhook.caBundle)) }}
{{- fail "Set webhook.existingSecret and webhook.caBundle together, or neither to use cert-manager" }}
{{- end }}
{{- if and (hasKey .podDisruptionBudget "minAvailable") (hasKey .podDisruptionBudget "maxUnavailable") }}
{{- fail "Set podDisruptionBudget.minAvailable or podDisruptionBudget.maxUnavailable, not both" }}
{{- end }}
{{- if and .networkPolicy.enabled (not (and .networkPolicy.kubeApiServer.cidrs .networkPolicy.kubeApiServer.ports)) }}
{{- fail "networkPolicy.enabled=true needs networkPolicy.kubeApiServer.cidrs and .ports, or the operator could not reach the API server" }}
{{- end }}
{{- if not (or .serviceAccount.create .serviceAccount.name) }}
{{- fail "serviceAccount.create=false needs serviceAccount.name" }}
{{- end }}
{{- if has (int .metrics.port) (list 8081 9443) }}
{{- fail "metrics.port cannot be 8081 or 9443, which the probes and the webhooks use" }}
{{- end }}
{{- end }}
