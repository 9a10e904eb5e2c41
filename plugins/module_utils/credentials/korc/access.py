"""How K-ORC reaches one ControlPlane's Keystone, and as whom."""

from dataclasses import dataclass

from ...api.resources import Manifest

# Seconds between passes while K-ORC or the secret store has work to do.
KORC_POLLING = 10


@dataclass(frozen=True)
class Access:
    """Holds names and addresses only, so roles may pass it around."""

    plane: str
    # The plane's namespace, which holds every K-ORC object.
    namespace: str
    external: bool
    auth_url: str
    endpoint_type: str
    region: str
    cloud_name: str
    # The Secret with the store's copy of the application credential. Until that is minted, it has the password.
    clouds_secret: str
    admin_user: str
    admin_project: str
    admin_domain: str
    store: Manifest
    has_access_rules: bool

    @property
    def password_cloud(self) -> str:
        """The Secret with the admin password, for what a restricted credential cannot do or would not outlive."""
        return f"{self.plane}-admin-password-cloud"

    @property
    def usual_login(self) -> str:
        """The Secret for all else. Access rules would have to allow each request that K-ORC happens to make."""
        return self.password_cloud if self.has_access_rules else self.clouds_secret

    @property
    def admin_import(self) -> str:
        """The K-ORC User that stands for the admin."""
        return f"{self.plane}-user-admin"

    @property
    def credential_name(self) -> str:
        """Of the ApplicationCredential, and of the Secret with its value."""
        return f"{self.plane}-admin-app-credential"
