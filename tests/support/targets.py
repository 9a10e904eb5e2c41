from smalt_sandbox.targets import CLUSTERS_NAMESPACE, LABEL, deregister, register

__all__ = ["CLUSTERS_NAMESPACE", "LABEL", "deregister", "register"]
