#!/usr/bin/env bash
# Builds bin/opa, at the version in tools/opa/go.mod, unless it is there already.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ bin/opa -nt tools/opa/go.mod ]]; then
  exit 0
fi
echo "Compiling Open Policy Agent. The first build takes a few minutes."
scripts/with-progress.sh go build -C tools/opa -o "$PWD/bin/opa" github.com/open-policy-agent/opa
# Go leaves a binary alone if it is current.
touch bin/opa
