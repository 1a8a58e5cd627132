#!/usr/bin/env bash
# Runs `make test-e2e` on a new kind cluster and in the AWS account E2E_ACCOUNT. See docs/testing.md.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${E2E_ACCOUNT:-} ]]; then
  echo "This creates resources in AWS. Name the account: make kind-test E2E_ACCOUNT=111122223333" >&2
  exit 2
fi
PATH=$PATH:$PWD/.tools/bin
for tool in kind kubectl; do
  command -v "$tool" >/dev/null || { echo "$tool is not on PATH." >&2; exit 2; }
done

scratch=$(mktemp -d)
cluster=ackord-e2e-$$
export KUBECONFIG=$scratch/kubeconfig

# A namespace that is left holds the only record of resources that may still be in AWS.
finish() {
  local left
  if left=$(kubectl get namespaces --selector ackord-e2e --field-selector status.phase=Active -o name) && [[ -z $left ]]; then
    kind delete cluster --name "$cluster"
    rm -r "$scratch"
  else
    echo "The cluster is kept, since resources may be left: KUBECONFIG=$KUBECONFIG; kind delete cluster --name $cluster" >&2
  fi
}

kind create cluster --name "$cluster" --wait 5m
trap finish EXIT
make --no-print-directory test-e2e E2E_CONTEXT="kind-$cluster"
