"""Each thing that a Neutron can wait for, in the order of its steps."""

from contextlib import ExitStack
from dataclasses import replace

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.news import Look
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from smalt_sandbox import manifest
from smalt_sandbox.crds import open_crd
from tests.support.neutrons import (
    FINALIZER,
    IDENTITY,
    NAME,
    OPTIONAL_CHILDREN,
    WORKERS,
    add_store,
    children,
    fails,
    holds,
    is_silent,
    remove_example_central,
    role_alone,
    rotate,
    waits,
    with_words,
)
from tests.support.workstation import Workstation


def external_secret(namespace, name):
    source = {"secretKey": "password", "remoteRef": {"key": f"{namespace}/{name}"}}
    store = {"kind": "ClusterSecretStore", "name": "openbao-cluster-store"}
    return manifest("ExternalSecret", namespace, name, spec={"secretStoreRef": store, "data": [source]})


def test_the_store_and_each_credential(sandbox, api, namespace, new_neutron):
    neutron = new_neutron(
        secretStoreRef={"kind": "SecretStore", "name": "own"},
        database={"secretRef": {"name": "db"}},
        serviceUser={"secretRef": {"name": "service", "key": "Secret"}},
        nova={"serviceUser": {"secretRef": {"name": "notifier"}}},
        messaging={"secretRef": {"name": "bus"}},
    )

    def waits_for(reason, message):
        neutron.run()
        waits(neutron, "SecretsReady", reason, message, 15)

    waits_for(
        "SecretStoreNotReady",
        'SecretStore "own" is not ready; upstream secret backend unreachable'
        " (it does not exist; create it, or name another in spec.secretStoreRef)",
    )
    assert neutron.get()["metadata"]["finalizers"] == [FINALIZER]
    assert [found["type"] for found in neutron.status["conditions"]] == ["SecretsReady", "Ready", "Reconciling"]
    assert neutron.status["observedGeneration"] == 1
    is_silent(neutron)
    add_store(api, namespace, "own")

    waits_for("WaitingForDBCredentials", f"Database credentials ExternalSecret {namespace}/db not found yet")
    sandbox.stand_ins.stop(namespace, "ExternalSecret")
    api.create(external_secret(namespace, "db"))
    waits_for("WaitingForDBCredentials", with_words("Waiting for ESO to sync database credentials from OpenBao", "/db"))
    api.patch_status("ExternalSecret", namespace, "db", {"conditions": [{"type": "Ready", "status": "True"}]})
    api.put_secret(namespace, "db", {"password": ""})
    waits_for(
        "WaitingForDBCredentials",
        with_words("Database credentials Secret exists but is missing expected keys", "username"),
    )
    rotate(api, namespace, "db", {"username": "neutron"})

    api.put_secret(namespace, "service", {"secret": "the key has another case"})
    waits_for("WaitingForServiceUserCredentials", with_words(f"{namespace}/service not found yet", "lacks Secret"))
    rotate(api, namespace, "service", {"Secret": "s"})
    waits_for("WaitingForNovaNotifierCredentials", with_words(f"ExternalSecret {namespace}/notifier not found yet"))
    api.put_secret(namespace, "notifier", {"password": "n"})

    waits_for("WaitingForDBCredentials", f'Upstream database credentials Secret {namespace}/db missing key "password"')
    assert list(children(neutron)) == [f"Secret/{NAME}-neutron-digest-key"]
    rotate(api, namespace, "db", {"password": "p"})

    waits_for("WaitingForMessagingCredentials", with_words(f"{namespace}/bus not found"))
    api.put_secret(namespace, "bus", {"transport_url": ""})
    waits_for("WaitingForMessagingCredentials", with_words(f"{namespace}/bus", "no transport URL", "transport_url"))
    assert list(children(neutron)) == [f"Secret/{NAME}-db-connection", f"Secret/{NAME}-neutron-digest-key"]

    neutron.edit(secretStoreRef=None)
    neutron.settings = Settings(watch_namespace=namespace)
    mark = sandbox.audit.mark()
    waits_for(
        "ClusterSecretStoreUnsupported",
        'ClusterSecretStore "openbao-cluster-store" cannot be read by a namespace-scoped operator; '
        f'set spec.secretStoreRef to a SecretStore in namespace "{namespace}"',
    )
    assert sandbox.audit.requests(mark, user="smalt", kind="ClusterSecretStore") == []
    assert neutron.events() == []


def test_a_managed_broker(sandbox, api, namespace, new_neutron):
    neutron = new_neutron(
        messaging={"secretRef": None, "clusterRef": {"name": "bus"}}, ovn={"centralRef": {"name": "x"}}
    )

    def waits_for(*words):
        neutron.run()
        waits(neutron, "SecretsReady", "WaitingForMessagingCredentials", with_words(*words), 15)

    waits_for(f"RabbitmqCluster {namespace}/bus not found")
    sandbox.stand_ins.stop(namespace, "RabbitmqCluster")
    api.create(manifest("RabbitmqCluster", namespace, "bus", spec={}))
    waits_for("has published no default-user Secret yet")
    reference = {"name": "user", "namespace": namespace, "keys": {}}
    status = {"conditions": [], "defaultUser": {"secretReference": reference}}
    api.patch_status("RabbitmqCluster", namespace, "bus", status)
    waits_for(f"{namespace}/user not found")
    api.put_secret(namespace, "user", {"username": "a b", "password": "p@ss", "host": "fd00::5", "port": ""})
    waits_for('missing key "port"')

    rotate(api, namespace, "user", {"port": "amqp"})
    assert neutron.run().errors == [f"RabbitMQ default-user Secret {namespace}/user has a port that is not a number"]
    rotate(api, namespace, "user", {"port": "5671"})
    neutron.run()
    holds(neutron, "SecretsReady", "SecretsAvailable", "")
    assert api.secret(namespace, f"{NAME}-transport-url") == {"transport_url": "rabbit://a%20b:p%40ss@[fd00::5]:5671/"}


def test_the_central_and_its_client_secret(sandbox, api, namespace, new_neutron):
    remove_example_central(api, namespace)
    with sandbox.namespace() as other:
        neutron = new_neutron(
            ovn={"centralRef": {"name": "ovn", "namespace": other}}, database={"clusterRef": {"name": "absent"}}
        )
        central = f"OVNCentral {other}/ovn"

        def waits_for(reason, message):
            neutron.run()
            waits(neutron, "OVNEndpointsReady", reason, message, 15)

        waits_for(
            "OVNCentralNotFound",
            f"{central} does not exist; the ML2/OVN mechanism driver stays unconfigured until it does",
        )
        sandbox.stand_ins.stop(other, "OVNCentral")
        api.create(manifest("OVNCentral", other, "ovn", spec={}))
        api.patch_status("OVNCentral", other, "ovn", {"northbound": {"internalDbAddress": "ssl:10.0.0.1:6641"}})
        waits_for("OVNEndpointsPending", f"Waiting for {central} to publish its Northbound and Southbound addresses")
        api.patch_status("OVNCentral", other, "ovn", {"southbound": {"internalDbAddress": "ssl:10.0.0.1:6642"}})
        waits_for(
            "OVNEndpointsPending",
            f"Waiting for {central} to publish its client Secret; "
            "the databases accept no connection without a client certificate",
        )
        api.patch_status("OVNCentral", other, "ovn", {"clientSecretName": "client"})
        waits_for(
            "OVNClientSecretPending", f"Waiting for the OVN client Secret {other}/client the OVNCentral publishes"
        )
        api.put_secret(other, "client", {"tls.crt": "", "extra": "not copied"})
        for key, value in IDENTITY.items():
            waits_for("OVNClientSecretIncomplete", f"OVN client Secret {other}/client carries no {key} yet")
            rotate(api, other, "client", {key: value})
        assert not any(key.startswith("ConfigMap/") for key in children(neutron))

        neutron.run()
        holds(
            neutron,
            "OVNEndpointsReady",
            "OVNEndpointsResolved",
            f"The ML2/OVN mechanism driver connects to {central} "
            "at ssl:10.0.0.1:6641 (Northbound) and ssl:10.0.0.1:6642 (Southbound)",
        )
        assert api.secret(namespace, f"{NAME}-ovn-client") == IDENTITY

        api.patch_status("OVNCentral", other, "ovn", {"southbound": {"internalDbAddress": "ssl:a:1\n[DEFAULT]"}})
        neutron.run()
        fails(neutron, "OVNEndpointsReady", "OVNCentralReadError", with_words(f"reading {central}", "line break"))


def test_each_gate_from_the_database_to_ready(sandbox, api, namespace, new_neutron):
    stand_ins = sandbox.stand_ins
    neutron = new_neutron(gateway=OPTIONAL_CHILDREN["gateway"])
    database, user, grant, job, route = (
        stand_ins.hold(namespace, kind) for kind in ("Database", "User", "Grant", "Job", "HTTPRoute")
    )
    api_pods, worker_pods = (stand_ins.hold(namespace, "Deployment", name=NAME + end) for end in ("", WORKERS[1]))

    with stand_ins.fail(namespace, "MariaDB"):
        neutron.run()
    waits(neutron, "DatabaseReady", "ClusterNotReady", 'MariaDB cluster "openstack-db" is not ready', 30)
    assert neutron.child("Database") is None
    neutron.run()
    waits(neutron, "DatabaseReady", "WaitingForDatabase", "MariaDB Database CR is not ready", 30)
    assert neutron.child("User.k8s.mariadb.com") is None
    for held, later in ((database, "Grant"), (user, "Job")):
        held.release()
        neutron.run()
        waits(neutron, "DatabaseReady", "WaitingForDatabase", "MariaDB User or Grant CR is not ready", 30)
        assert api.list(later, namespace) == []
    grant.release()

    neutron.reach("DatabaseReady", "DBSyncInProgress")
    neutron.run()
    waits(neutron, "DatabaseReady", "DBSyncInProgress", "db_sync job is running", 30)
    assert api.list("Deployment", namespace) == []
    assert "installedRelease" not in neutron.status
    job.release()

    record = neutron.reach("DatabaseReady", "DatabaseSynced")
    assert [(run["metric"], run["result"]) for run in record.job_runs] == [("db_sync", "succeeded")]
    assert neutron.run().job_runs == []
    waits(neutron, "DeploymentReady", "WaitingForDeployment", "Neutron API deployment is not yet available", 10)
    assert "endpoint" not in neutron.status
    assert len(api.list("Deployment", namespace)) == 1
    api_pods.release()

    neutron.reach("WorkersReady", "WaitingForWorkers")
    api.wait_for_condition("Deployment", namespace, NAME + WORKERS[0], "Available")
    neutron.run()
    both = "periodic-workers and ovn-maintenance-worker Deployments"
    waits(neutron, "WorkersReady", "WaitingForWorkers", f"Waiting for the {both} to become available", 10)
    worker_pods.release()

    neutron.reach("NeutronAPIReady", "APIHealthy")
    waits(neutron, "HTTPRouteReady", "HTTPRouteNotAccepted", "HTTPRoute not yet accepted by Gateway", 10)
    assert neutron.condition("NetworkPolicyReady")[0] == "True"
    route.release()

    assert neutron.converge().requeue is None
    endpoint = f"http://{NAME}.{namespace}.svc.cluster.local:9696"
    synced = "Database schema is up to date (revision verified)"
    for kind, reason, message in (
        ("SecretsReady", "SecretsAvailable", ""),
        ("ExtraConfigHealthy", "NoOwnedKeysOverridden", with_words("extraConfig")),
        (
            "OVNDBSyncReady",
            "OVNDBSyncNotRequired",
            "No OVN database synchronisation is scheduled: spec.ovnDBSync is unset",
        ),
        ("DatabaseReady", "DatabaseSynced", synced),
        ("DeploymentReady", "DeploymentReady", "Neutron API deployment is available"),
        ("WorkersReady", "WorkersReady", f"The {both} are available"),
        ("HTTPRouteReady", "HTTPRouteAccepted", "HTTPRoute accepted by Gateway"),
        ("NeutronAPIReady", "APIHealthy", f"Neutron API is responding at {endpoint}/"),
        ("HPAReady", "HPANotRequired", "Autoscaling is not configured"),
        ("VPAReady", "VPANotRequired", "no workload opts into vertical autoscaling"),
        ("NetworkPolicyReady", "NetworkPolicyNotRequired", "Network isolation is not configured"),
        ("Ready", "AllReady", with_words("ready")),
    ):
        holds(neutron, kind, reason, message)
    status = neutron.status
    assert {found["observedGeneration"] for found in status.pop("conditions")} == {1}
    assert status == {
        "observedGeneration": 1,
        "endpoint": endpoint,
        "installedRelease": "2026.1",
        "installedImage": "ghcr.io/c5c3/neutron:2026.1",
    }
    assert neutron.events() == [("Normal", "DatabaseSynced", synced)]
    assert api.list("Event", namespace, fields="reason=DatabaseSynced")[0]["source"] == {
        "component": "neutron-controller"
    }
    annotation = neutron.get()["metadata"]["annotations"]["cobaltcore.c5c3.io/last-db-sync-job-uid"]
    assert annotation == neutron.child("Job", "-db-sync")["metadata"]["uid"]


def test_guards_that_a_whole_pass_never_meets(api, namespace, new_neutron, tmp_path):
    neutron = new_neutron(database={"clusterRef": None, "host": "db"}, networkPolicy=OPTIONAL_CHILDREN["networkPolicy"])

    def alone(role, condition, spec=None):
        return neutron.run(playbook=role_alone(tmp_path, "Neutron", role, condition, spec))

    alone("neutron_database", "DatabaseReady")
    waits(
        neutron,
        "DatabaseReady",
        "WaitingForConfig",
        "Waiting for the resolved OVN endpoints and the rendered config before provisioning the database schema",
        30,
    )
    alone("neutron_health_check", "NeutronAPIReady")
    waits(neutron, "NeutronAPIReady", "EndpointNotReady", "endpoint not yet configured", 10)
    api.delete("Secret", namespace, "neutron-db")
    alone("neutron_db_connection", "SecretsReady")
    message = f"Upstream database credentials Secret {namespace}/neutron-db not found"
    waits(neutron, "SecretsReady", "WaitingForDBCredentials", message, 15)

    record = alone("neutron_network_policy", "NetworkPolicyReady", {"networkPolicy": {"ingress": []}})
    assert record.outcome == "failed"
    assert "spec.networkPolicy.ingress is empty" in record.msg
    assert neutron.condition("NetworkPolicyReady") == (None, None, None)
    assert children(neutron) == {}


def test_a_missing_crd_is_named_and_stops_only_what_needs_it(sandbox, runner, api, namespace, new_neutron, tmp_path):
    neutron = new_neutron(**OPTIONAL_CHILDREN)
    with ExitStack() as removed:

        def without(kind):
            removed.enter_context(sandbox.without_crd(kind))

        without("HTTPRoute")
        without("VerticalPodAutoscaler")
        neutron.reach("NeutronAPIReady", "APIHealthy")
        route = with_words("gateway.networking.k8s.io", "HTTPRoute")
        waits(neutron, "HTTPRouteReady", "GatewayAPINotInstalled", route, None)
        opted_in = with_words("autoscaling.k8s.io/v1 VerticalPodAutoscaler", *WORKERS)
        waits(neutron, "VPAReady", "VPANotInstalled", opted_in, None)
        holds(neutron, "HPAReady", "HPAReady", "HorizontalPodAutoscaler is configured")
        holds(neutron, "NetworkPolicyReady", "NetworkPolicyReady", "NetworkPolicy is configured")
        neutron.edit(gateway=None, workers={"deployment": {"verticalAutoscaling": None}})
        assert neutron.run().ready, neutron.output

        neutron.edit(messaging={"secretRef": None, "clusterRef": {"name": "bus"}})
        without("RabbitmqCluster")
        neutron.run()
        crd = with_words("rabbitmqclusters.rabbitmq.com is not installed")
        waits(neutron, "SecretsReady", "WaitingForMessagingCredentials", crd, 15)
        neutron.edit(messaging={"clusterRef": None, "secretRef": {"name": f"{NAME}-messaging"}})

        for kind, crd, condition, reason, requeue in (
            ("Grant", "grants.k8s.mariadb.com", "DatabaseReady", "CRDNotInstalled", 30),
            ("MariaDB", "mariadbs.k8s.mariadb.com", "DatabaseReady", "ClusterNotReady", 30),
            ("OVNCentral", "ovncentrals.ovn.openstack.c5c3.io", "OVNEndpointsReady", "OVNCentralNotFound", 15),
            (
                "ClusterSecretStore",
                "clustersecretstores.external-secrets.io",
                "SecretsReady",
                "SecretStoreNotReady",
                15,
            ),
        ):
            without(kind)
            neutron.run()
            waits(neutron, condition, reason, with_words(f"{crd} is not installed"), requeue)
        assert len(api.list("Deployment", namespace)) == 3

        old = replace(resource("ClusterSecretStore"), api_version="external-secrets.io/v1beta1")
        api.create(open_crd(old))
        removed.callback(api.wait_until_gone, "CustomResourceDefinition", "", old.qualified_name)
        removed.callback(api.delete, "CustomResourceDefinition", "", old.qualified_name)
        too_old = f"{old.qualified_name} serves only v1beta1, and Smalt needs v1"
        record = neutron.run_until(lambda record: too_old in record.msg, "the version that is served")
        smalt = Workstation(sandbox, runner, tmp_path)
        for said in (smalt.run("status", "-n", namespace), smalt.run("preflight", "-n", namespace, exit_code=1)):
            assert too_old in said.stdout and "upgrade to External Secrets 0.16.0 or later" in said.stdout
        misses = [read for read in record.reads if read["name"] == old.qualified_name]
        assert misses and not Look(Connection(str(smalt.kubeconfig))).has_news(Ref.of(neutron.get()), misses)
        neutron.delete()
