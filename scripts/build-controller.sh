#!/usr/bin/env bash
# Generates services/<service>/ and builds bin/<service>-controller.
set -euo pipefail

if [[ $# -ne 1 ]]; then
  echo "usage: $0 <service>, such as: $0 sqs" >&2
  exit 2
fi
cd "$(dirname "$0")/.."

make --no-print-directory build
bin/ack-generate all "$1"
make --no-print-directory build-controller SERVICE="$1"
