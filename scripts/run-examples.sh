#!/usr/bin/env bash
# Runs the cdk8s, Terraform and monitoring examples against the local test world.
# It installs their tools from conda-forge into bin/example-tools/, and cdk8s from npm.
# The alerts are tested only if promtool is on PATH.
# Arguments go to `go test`, as in: scripts/run-examples.sh -run Terraform
set -euo pipefail
cd "$(dirname "$0")/.."

export EXAMPLE_TOOLS=$PWD/bin/example-tools
packages=(nodejs=22 opentofu=1.11 terraform-provider-kubernetes=3.1)
stamp=$EXAMPLE_TOOLS/ackord-packages
wanted="$EXAMPLE_TOOLS ${packages[*]}"

if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "Cannot install ${packages[*]}: none of micromamba, mamba and conda is on PATH." >&2
    exit 1
  }
  rm -rf "$EXAMPLE_TOOLS"
  "$installer" create --yes --quiet --prefix "$EXAMPLE_TOOLS" --override-channels --channel conda-forge "${packages[@]}"
  echo "$wanted" >"$stamp"
fi

exec go test -count 1 -timeout 30m -v ./test/e2e/examples "$@"
