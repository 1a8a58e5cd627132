#!/usr/bin/env bash
# Builds a stripped program that needs no C library, as the image and the release archives hold it.
# Usage: scripts/build-static.sh <a program in cmd/ | service> <output file> [<os>/<arch>]
# A service that is not in services/ is generated first, with no config.
# VERSION is what the program reports. BUILD_FLAGS replaces -trimpath.
set -euo pipefail

if [[ $# -lt 2 || $# -gt 3 || ! $1 =~ ^[A-Za-z][A-Za-z0-9-]*$ || ! ${3:-os/arch} =~ ^[a-z0-9]+/[a-z0-9]+$ ]]; then
  echo "usage: $0 <a program in cmd/ | service> <output file> [<os>/<arch>], such as: $0 sqs controller linux/arm64" >&2
  exit 2
fi
program=$1 output=$2 platform=${3:-$(go env GOHOSTOS)/$(go env GOHOSTARCH)}
[[ $output == /* ]] || output=$PWD/$output
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 GOFLAGS
GOFLAGS="$(go env GOFLAGS) ${BUILD_FLAGS--trimpath}"

if [[ -d cmd/$program ]]; then
  package=./cmd/$program
elif [[ -d services/$program/cmd/controller ]]; then
  package=./services/$program/cmd/controller
else
  module=$(mktemp -d)
  trap 'rm -rf "$module"' EXIT
  go run ./cmd/ack-generate all "$program" --output "$module"
  cd "$module"
  package=./cmd/controller
fi
GOOS=${platform%/*} GOARCH=${platform#*/} go build -o "$output" \
  -ldflags "-s -w -X github.com/ackord/ackord/internal/version.Version=${VERSION:-dev}" "$package"
