#!/usr/bin/env bash
# Generates eight services that have no config, builds each, and takes some of their kinds through the
# end-to-end suite. `make test` does so for two of them. Arguments go to `go test`: -run /glue
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-tools.sh world
exec go test ./test/e2e/inferred -count 1 -timeout 60m -parallel 6 -v -all "$@"
