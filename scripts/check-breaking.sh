#!/usr/bin/env bash
# Fails if a service's CRDs break those of the last release, which is the highest v* tag.
# ACK_GENERATE names a generator to use instead of building one.
set -euo pipefail
cd "$(dirname "$0")/.."

release=$(git -c versionsort.suffix=- tag --list 'v[0-9]*' --sort=-version:refname | sed -n 1p)
if [[ -z $release ]]; then
  if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
    echo "This clone is shallow, so it may lack the tags; 'git fetch --tags' gets them." >&2
  fi
  echo "There is no release yet (no v* tag), so there are no CRDs to compare with."
  exit 0
fi

if [[ -z ${ACK_GENERATE:-} ]]; then
  make --no-print-directory build
  ACK_GENERATE=bin/ack-generate
fi

released=$(mktemp -d)
trap 'rm -rf "$released"' EXIT
git archive "$release" -- ':(glob)services/*/helm/crds/*' | tar -x -C "$released"

status=0
for folder in "$released"/services/*; do
  service=services/${folder##*/}
  echo "$service, since $release:"
  if [[ -d $service/helm/crds ]]; then
    "$ACK_GENERATE" diff "$folder" "$service" || status=1
  else
    echo "The service was removed."
    status=1
  fi
done
exit "$status"
