#!/usr/bin/env bash
# Runs a command that is silent for minutes, and says every ten seconds that it still runs.
set -euo pipefail

elapsed=0
while sleep 1 && kill -0 $$ 2>/dev/null; do
  if ((++elapsed % 10 == 0)); then echo "  still working (${elapsed}s)"; fi
done &
ticker=$!
trap 'kill "$ticker" 2>/dev/null || true' EXIT

"$@"
