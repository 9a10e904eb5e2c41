"""Every option that Smalt renders or injects, also those it renders only under some condition."""

from ..owned_key import COMPUTED, OwnedKey, owned


def _credential(section: str, key: str, owner: str) -> list[OwnedKey]:
    impact = "the environment supplies the value, so this would only copy a credential into a ConfigMap"
    return owned(section, key, owner, impact, refused=True)


def _ovn_client(database: str, owner: str) -> list[OwnedKey]:
    files = f"ovn_{database}_private_key ovn_{database}_certificate ovn_{database}_ca_cert"
    return [
        *owned("ovn", f"ovn_{database}_connection", owner, "it would name another OVN database", refused=True),
        *owned("ovn", files, COMPUTED, "it must name the file mounted from the OVN client Secret", refused=True),
    ]


_SHARED = (
    *owned("DEFAULT", "state_path", impact="only the default path is a writable volume"),
    *owned("DEFAULT", "debug", "spec.logging.debug"),
    *owned("oslo_concurrency", "lock_path", impact="the path must lie on a writable volume"),
    *owned("oslo_messaging_notifications", "driver", impact="notifications pile up unless something consumes them"),
    *owned("oslo_messaging_rabbit", "rabbit_quorum_queue rabbit_transient_quorum_queue use_queue_manager"),
    *owned("oslo_messaging_rabbit", "ssl ssl_ca_file", "spec.messaging.tls"),
)
_ACCOUNT = "username project_name user_domain_name project_domain_name"

NEUTRON_OWNED_KEYS = (
    *_SHARED,
    *owned("DEFAULT", "auth_strategy", impact="any other pipeline serves the API without authentication", refused=True),
    *owned("DEFAULT", "api_paste_config", impact="another file can drop the authentication filter", refused=True),
    *_credential("DEFAULT", "transport_url", "spec.messaging"),
    *_credential("database", "connection", "spec.database"),
    *_credential("keystone_authtoken", "password", "spec.serviceUser.secretRef"),
    *_credential("nova", "password", "spec.nova.serviceUser.secretRef"),
    *owned("securitygroup", "enable_security_group", impact="without it every port reaches every other", refused=True),
    *_ovn_client("nb", "spec.ovn.centralRef"),
    *_ovn_client("sb", "spec.ovn.centralRef"),
    *owned("DEFAULT", "core_plugin service_plugins dhcp_agent_notification dns_domain use_stderr"),
    *owned("DEFAULT", "rpc_workers rpc_state_report_workers", impact="no RPC server is deployed"),
    *owned("DEFAULT", "notify_nova_on_port_status_changes notify_nova_on_port_data_changes", "spec.nova"),
    *owned("DEFAULT", "default_log_levels", "spec.logging.perLoggerLevels"),
    *owned("DEFAULT", "log_config_append", "spec.logging.format"),
    *owned("database", "connection_parameters", impact="it replaces the API's read and write timeouts"),
    *owned("keystone_authtoken", "auth_type http_connect_timeout"),
    *owned("keystone_authtoken", "auth_url", "spec.keystoneEndpoint"),
    *owned("keystone_authtoken", "www_authenticate_uri", "spec.keystonePublicEndpoint"),
    *owned("keystone_authtoken", _ACCOUNT, "spec.serviceUser"),
    *owned("keystone_authtoken", "region_name", "spec.region"),
    *owned("keystone_authtoken", "memcached_servers", "spec.cache"),
    *owned("nova", "auth_type endpoint_type timeout"),
    *owned("nova", "auth_url", "spec.keystoneEndpoint"),
    *owned("nova", _ACCOUNT, "spec.nova.serviceUser"),
    *owned("nova", "region_name", "spec.nova.region"),
    *owned("ml2", "mechanism_drivers", impact="only the OVN driver is deployed"),
    *owned("ml2", "type_drivers tenant_network_types extension_drivers"),
    *owned("ml2_type_geneve", "vni_ranges"),
    *owned("ml2_type_geneve", "max_header_size", impact="it must match the room that the chassis' tunnels take"),
    *owned("ml2_type_flat", "flat_networks"),
    *owned("ovn", "ovn_l3_scheduler"),
    *owned("ovn", "ovn_metadata_enabled", impact="without it instances get no metadata"),
)

AGENT_OWNED_KEYS = (
    *_SHARED,
    *_credential("DEFAULT", "metadata_proxy_shared_secret", "spec.novaMetadata.sharedSecretRef"),
    *owned("ovs", "ovsdb_connection", "spec.chassisRef", "it must name the socket of the node's switch", refused=True),
    *_ovn_client("sb", "spec.chassisRef"),
    *owned("DEFAULT", "metadata_workers", "spec.metadataWorkers"),
    *owned("DEFAULT", "nova_metadata_host", "spec.novaMetadata.host"),
    *owned("DEFAULT", "nova_metadata_port", "spec.novaMetadata.port"),
    *owned("DEFAULT", "nova_metadata_protocol", "spec.novaMetadata.protocol"),
    *owned("DEFAULT", "auth_ca_cert", "spec.novaMetadata.caBundleSecretRef"),
    *owned("agent", "root_helper", impact="the agent already runs as root"),
)

OWNED_KEYS = {"Neutron": NEUTRON_OWNED_KEYS, "NeutronMetadataAgent": AGENT_OWNED_KEYS}
