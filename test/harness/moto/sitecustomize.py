"""Has moto remember what it would work out again for each account and each call. That is most of its time."""

import copy
import functools
import gc

# Nearly all that the imports make stays for good, so collecting it is wasted.
gc.disable()

from moto import backends
from moto.core import responses
from moto.iam.models import IAMBackend, ManagedPolicy

load_aws_policies = IAMBackend._init_aws_policies
policies_by_partition: dict[str, list[ManagedPolicy]] = {}


def copy_aws_policies(backend: IAMBackend) -> list[ManagedPolicy]:
    """Gives an account policies of its own, since each counts its attachments."""
    if backend.region_name not in policies_by_partition:
        policies_by_partition[backend.region_name] = load_aws_policies(backend)
    policies = [copy.copy(policy) for policy in policies_by_partition[backend.region_name]]
    for policy in policies:
        policy.account_id, policy.tags, policy.versions = backend.account_id, {}, list(policy.versions)
    return policies


IAMBackend._init_aws_policies = copy_aws_policies
responses.method_names_from_class = functools.cache(responses.method_names_from_class)
backends.list_of_moto_modules = list(backends.list_of_moto_modules()).copy

gc.freeze()
gc.set_threshold(100_000)
gc.enable()
