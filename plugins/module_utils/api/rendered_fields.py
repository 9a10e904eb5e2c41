"""The fields that Smalt may set in the spec of each kind of child, and so may also remove from one.

CobaltCore's operators write under the same field manager, so only this table tells their settings from Smalt's own.
"""

from .controlplane.fields import image_import, storage
from .controlplane.fields.services import POLICY, SERVICE_BLOCKS
from .controlplane.sizing.components import PLACEMENT, UWSGI
from .fields.backing import CACHE, DATABASE
from .fields.exposure import GATEWAY
from .fields.references import IMAGE
from .fields.workloads import AUTOSCALING
from .schema.language import Schema
from .services import SERVICES

# A field that maps to None is Smalt's with all that is in it.
Fields = dict[str, "Fields | None"]


class Feature(Fields):
    """A block whose presence means something. When Smalt removes it, what others put into it goes too."""


def _whole(*names: str) -> Fields:
    return dict.fromkeys(names)


def _of(schema: Schema) -> Feature:
    return Feature({name: _of(field) if field.fields else None for name, field in schema.fields.items()})


def _entry_of(entries: Schema) -> Fields:
    return _of(entries.element or entries)


_DEPLOYMENT = Feature(_whole("replicas", "resources", "topologySpreadConstraints", *PLACEMENT))
_UWSGI = _whole(*UWSGI)
_WORKLOAD: Fields = {"deployment": _DEPLOYMENT, "uwsgi": _UWSGI, "workers": None}
_ACCOUNT = Feature(_whole("username", "projectName", "userDomainName", "projectDomainName", "secretRef"))
_GATEWAY = _of(GATEWAY)
_SERVICE: Fields = {
    **_whole("openStackRelease", "region", "keystoneEndpoint", "keystonePublicEndpoint", "extraConfig"),
    **_whole("secretStoreRef", "targetClusterRef"),
    "image": _of(IMAGE),
    "cache": _of(CACHE),
    "gateway": _GATEWAY,
    "serviceUser": _ACCOUNT,
    "messaging": Feature(_whole("secretRef", "tls")),
    "deployment": _DEPLOYMENT,
    "apiServer": {"uwsgi": _UWSGI},
    "autoscaling": _of(AUTOSCALING),
    "jobs": _whole("resources", "priorityClassName"),
}
_OF_ONE_SERVICE: dict[str, Fields] = {
    "keystone": {
        "uwsgi": _UWSGI,
        "bootstrap": _whole("adminPasswordSecretRef", "region", "publicEndpoint"),
        "fernet": _whole("rotationSchedule"),
        "credentialKeys": _whole("rotationSchedule"),
        "federation": _whole("proxyImage", "proxyResources", "trustedDashboards"),
        "policyOverrides": _of(POLICY),
    },
    "horizon": _whole("secretKeyRef", "websso", "multiDomain"),
    "glance": {name: _of(block) for name, block in image_import.BLOCKS.items()},
    "neutron": {
        "workers": _WORKLOAD,
        "ovn": _whole("centralRef"),
        "nova": Feature(region=None, serviceUser=_ACCOUNT),
        "extraConfigFrom": None,
    },
    "cinder": {
        **dict.fromkeys(("api", "scheduler", "volume", "backup"), _WORKLOAD),
        **_whole("glanceEndpoint", "keyManager", "internalTenant"),
    },
    "nova": {
        **dict.fromkeys(("api", "scheduler", "conductor"), _WORKLOAD),
        "metadata": {**_WORKLOAD, "sharedSecretRef": None, "gateway": _GATEWAY},
        "consoleProxy": {**_WORKLOAD, "enabled": None, "gateway": _GATEWAY},
        "endpoints": {name: _whole("enabled") for name in ("placement", "neutron", "glance", "cinder", "barbican")},
        "dbArchive": _of(SERVICE_BLOCKS.fields["nova"].fields["dbArchive"]),
        "remoteCompute": Feature(_whole("keystoneEndpoint", "transportURLSecretRef")),
    },
}
_S3 = _whole("host", "bucket", "region", "bucketURLFormat", "credentialsSecretRef")
_POD = _whole(
    *("containers", "initContainers", "volumes", "securityContext", "terminationGracePeriodSeconds"),
    *("affinity", "topologySpreadConstraints", "hostNetwork", "dnsPolicy", *PLACEMENT),
)
_PODS: Fields = {
    **_whole("replicas", "selector", "strategy", "updateStrategy"),
    "template": {"metadata": None, "spec": _POD},
}

RENDERED: dict[str, Fields] = {
    **{
        row.kind: _SERVICE | {login.field: _of(DATABASE) for login in row.logins} | _OF_ONE_SERVICE.get(name, {})
        for name, row in SERVICES.items()
    },
    "GlanceBackend": {**_whole("glanceRef", "type", "isDefault"), "s3": Feature(_S3)},
    "CinderBackend": {**_entry_of(storage.CINDER_BACKENDS), "cinderRef": None},
    "CinderBackupBackend": {**_entry_of(storage.CINDER_BACKUP_BACKEND), "cinderRef": None},
    "BarbicanSecretStore": {
        **_whole("barbicanRef", "type", "isDefault"),
        "openBao": Feature(_whole("instanceRef", "server", "kvMountpoint", "namespace")),
    },
    "Deployment": _PODS,
    "DaemonSet": _PODS,
}
