"""The options that each service's own operator computes, as far as a ControlPlane's admission knows them."""

from ..neutron.owned_keys import NEUTRON_OWNED_KEYS
from ..owned_key import OwnedKey, owned
from ..services import SERVICES

_AUTH = "auth_type auth_url username project_name user_domain_name project_domain_name"
_POOL = "connection max_retries connection_recycle_time"
_CLIENT = "region_name valid_interfaces endpoint_override"
_BARBICAN = "barbican_endpoint barbican_endpoint_type auth_endpoint"


def _refused(section: str, keys: str, impact: str) -> list[OwnedKey]:
    return owned(section, keys, impact=impact, refused=True)


def _credentials(key: str, sections: str) -> list[OwnedKey]:
    impact = "it would copy a credential into a ConfigMap"
    return [entry for section in sections.split() for entry in _refused(section, key, impact)]


def _authentication(section: str, keys: str) -> list[OwnedKey]:
    return _refused(section, keys, "it can turn authentication off")


_LOG = owned("DEFAULT", "use_stderr debug default_log_levels log_config_append")
_POLICY_FILE = owned("oslo_policy", "policy_file")
_TOKEN = [
    *owned("keystone_authtoken", f"{_AUTH} www_authenticate_uri region_name memcached_servers"),
    *_credentials("password", "keystone_authtoken"),
]
_CINDER_AND_NOVA = [
    *_LOG,
    *_TOKEN,
    *_credentials("transport_url", "DEFAULT"),
    *_credentials("connection", "database"),
    *_credentials("password", "service_user"),
    *owned("DEFAULT", "state_path"),
    *owned("oslo_messaging_rabbit", "rabbit_quorum_queue rabbit_transient_quorum_queue use_queue_manager"),
    *owned("oslo_messaging_notifications", "driver"),
    *owned("oslo_concurrency", "lock_path"),
    *owned("service_user", f"{_AUTH} region_name send_service_user_token"),
    *owned("key_manager", "backend"),
    *owned("barbican", _BARBICAN),
]

_KEYSTONE = [
    *_LOG,
    *_POLICY_FILE,
    *owned("DEFAULT", "keystone_user keystone_group"),
    *owned("token", "provider"),
    *owned("fernet_tokens", "key_repository max_active_keys"),
    *owned("credential", "key_repository max_active_keys"),
    *owned("cache", "backend memcache_servers"),
    *owned("memcache", "servers"),
    *owned("paste_deploy", "config_file"),
    *owned("oslo_middleware", "enable_proxy_headers_parsing"),
    *owned("oslo_policy", "enforce_scope enforce_new_defaults"),
    *owned("identity", "default_domain_id domain_specific_drivers_enabled domain_config_dir"),
    *owned("database", _POOL),
    *owned("auth", "methods"),
    *owned("federation", "sso_callback_template trusted_dashboard"),
    *owned("openid", "remote_id_attribute"),
]

_FILTERS = " ".join(f"{list_}_{part}" for list_ in ("allowed", "disallowed") for part in ("schemes", "hosts", "ports"))
_IMPORTS = "it changes what an image import may fetch or do"
_GLANCE = [
    *_LOG,
    *_TOKEN,
    *_POLICY_FILE,
    *_refused("DEFAULT", "image_cache_dir image_cache_driver image_cache_max_size", "it must match the cache's volume"),
    *_refused("import_filtering_opts", _FILTERS, _IMPORTS),
    *_refused("image_import_opts", "image_import_plugins", _IMPORTS),
    *_refused("image_conversion", "output_format", _IMPORTS),
    *_refused("inject_metadata_properties", "inject ignore_user_roles", _IMPORTS),
    *owned("DEFAULT", "enabled_backends enabled_import_methods workers"),
    *owned("database", _POOL),
    *owned("glance_store", "default_backend"),
    *owned("os_glance_staging_store", "filesystem_store_datadir"),
    *owned("os_glance_tasks_store", "filesystem_store_datadir"),
    *owned("paste_deploy", "flavor config_file"),
]

_PLACEMENT = [
    *_LOG,
    *_TOKEN,
    *_POLICY_FILE,
    *_authentication("api", "auth_strategy"),
    *_authentication("DEFAULT", "auth_strategy"),
    *owned("placement_database", _POOL),
]

_BARBICAN_SERVICE = [
    *_TOKEN,
    *_POLICY_FILE,
    *_credentials("approle_secret_id root_token_id", "vault_plugin"),
    *owned("DEFAULT", "db_auto_create host_href"),
    *owned("database", "connection"),
    *owned("secretstore", "enable_multiple_secret_stores stores_lookup_suffix"),
    *owned("vault_plugin", "vault_url use_ssl ssl_ca_crt_file approle_role_id kv_mountpoint namespace"),
    *owned("queue", "enable"),
]

_PRIVILEGES = "it decides what runs with privileges"
_CINDER = [
    *_CINDER_AND_NOVA,
    *_authentication("DEFAULT", "auth_strategy api_paste_config"),
    *_credentials("password", "nova"),
    *_refused("cinder_sys_admin", "helper_command capabilities", _PRIVILEGES),
    *_refused("privsep_osbrick", "helper_command capabilities", _PRIVILEGES),
    *owned("oslo_messaging_rabbit", "ssl ssl_ca_file"),
    *owned("DEFAULT", "resource_query_filters_file image_conversion_dir host glance_api_servers"),
    *owned("DEFAULT", "cinder_internal_tenant_project_id cinder_internal_tenant_user_id"),
    *owned("nova", f"{_AUTH} region_name interface"),
    *owned("coordination", "backend_url"),
]

_NOVA = [
    *_CINDER_AND_NOVA,
    *_credentials("connection", "api_database"),
    *_credentials("password", "placement neutron cinder"),
    *_credentials("metadata_proxy_shared_secret", "neutron"),
    *_refused("DEFAULT", "web", "the console proxy would serve that folder to anyone"),
    *_refused("oslo_messaging_rabbit", "ssl ssl_ca_file", "it must match infrastructure.messaging.tls"),
    *_refused("vnc", "novncproxy_host novncproxy_port", "it must match the console proxy's Service"),
    *owned("api", "local_metadata_per_cell"),
    *owned("placement", f"{_AUTH} {_CLIENT}"),
    *owned("neutron", f"{_AUTH} {_CLIENT} service_metadata_proxy"),
    *owned("glance", _CLIENT),
    *owned("cinder", f"{_AUTH} os_region_name catalog_info endpoint_template"),
    *owned("barbican", "barbican_region_name send_service_user_token"),
    *owned("upgrade_levels", "compute"),
    *owned("cache", "enabled backend memcache_servers"),
    *owned("scheduler", "discover_hosts_in_cells_interval workers"),
    *owned("conductor", "workers"),
    *owned("vnc", "enabled novncproxy_base_url"),
]

_PLAIN = [*_LOG, *_TOKEN, *_POLICY_FILE, *owned("database", _POOL)]
_SPECIAL = {
    "keystone": _KEYSTONE,
    "glance": _GLANCE,
    "placement": _PLACEMENT,
    "barbican": _BARBICAN_SERVICE,
    "neutron": list(NEUTRON_OWNED_KEYS),
    "cinder": _CINDER,
    "nova": _NOVA,
}
# Horizon has Django's settings in place of options.
OWNED_KEYS = {name: _SPECIAL.get(name, _PLAIN) for name in SERVICES if name != "horizon"}

REFUSED_HORIZON_SETTINGS = (
    "SECRET_KEY",
    *(f"WEBSSO_{name}" for name in ("ENABLED", "CHOICES", "IDP_MAPPING", "INITIAL_CHOICE")),
    *(f"WEBSSO_{name}" for name in ("KEYSTONE_URL", "USE_HTTP_REFERER")),
    *(f"OPENSTACK_KEYSTONE_{name}" for name in ("MULTIDOMAIN_SUPPORT", "DEFAULT_DOMAIN")),
    *(f"OPENSTACK_KEYSTONE_{name}" for name in ("DOMAIN_DROPDOWN", "DOMAIN_CHOICES")),
)
OWNED_HORIZON_SETTINGS = (
    "OPENSTACK_KEYSTONE_URL",
    "ALLOWED_HOSTS",
    "CACHES",
    "SESSION_ENGINE",
    "DEBUG",
    "LOGGING",
    "COMPRESS_OFFLINE",
    "STATIC_ROOT",
    "WEBROOT",
)
