---
# Teaches Argo CD when Smalt's resources are done. It is a patch, so that the ConfigMap keeps its other keys:
#   kubectl -n argocd patch configmap argocd-cm --type=merge --patch-file examples/argocd-health.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.c5c3.io_ControlPlane: &health |
    local status = obj.status or {}
    local current = {}
    for _, condition in ipairs(status.conditions or {}) do
      if (condition.observedGeneration or obj.metadata.generation) >= obj.metadata.generation then
        current[condition.type] = condition
      end
    end
    local function holds(name)
      return current[name] ~= nil and current[name].status == "True"
    end
    local function health(state, name)
      return {status = state, message = current[name].reason .. ": " .. (current[name].message or "")}
    end

    if holds("Paused") then
      return health("Suspended", "Paused")
    elseif holds("Suspended") then
      return health("Suspended", "Suspended")
    elseif holds("Stalled") then
      return health("Degraded", "Stalled")
    elseif holds("Reconciling") then
      return health("Progressing", "Reconciling")
    elseif current["Ready"] == nil or status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator to see the latest change"}
    end
    return health(holds("Ready") and "Healthy" or "Progressing", "Ready")
  resource.customizations.health.c5c3.io_CredentialRotation: *health
  resource.customizations.health.c5c3.io_KeystoneService: *health
  resource.customizations.health.neutron.openstack.c5c3.io_Neutron: *health
  resource.customizations.health.neutron.openstack.c5c3.io_NeutronMetadataAgent: *health
