#!/usr/bin/env bash
# Fails if `make generate` changes, adds or removes a file.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# An index of our own covers untracked files, and leaves the developer's staged changes alone.
snapshot() {
  GIT_INDEX_FILE=$scratch/index git add --all
  GIT_INDEX_FILE=$scratch/index git write-tree
}

before=$(snapshot)
make --no-print-directory generate
after=$(snapshot)

if [[ $before != "$after" ]]; then
  git --no-pager diff --stat "$before" "$after" >&2
  echo "Generated files were out of date. Run 'make generate' and commit the result." >&2
  exit 1
fi
echo "Generated files are up to date."
