#!/usr/bin/env bash
# Runs the sh blocks of docs/adding-a-service.md word for word, in an empty folder, with a local cluster.
# Needs the test world's programs: scripts/install-tools.sh world.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/unpublished.sh

if (: </dev/tcp/127.0.0.1/5555) 2>/dev/null; then
  echo "The page starts moto on port 5555, which is in use." >&2
  exit 1
fi
go build -o "$work/cluster" ./test/cluster
serve_working_tree

mkdir "$work/empty"
cat >"$work/page.sh" <<'END'
set -euxo pipefail
cd "$(dirname "$0")/empty"
finish() {
  if (($? != 0)); then tail -n 20 ./*/*.log; fi
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
}
trap finish EXIT
END
awk '/^```/ { inside = ($0 == "```sh"); next } inside' docs/adding-a-service.md >>"$work/page.sh"
grep -q '^kubectl wait --for=condition=Ready' "$work/page.sh"

# A GOPATH of its own keeps the page's `go install` out of the user's bin folder.
modules=$(go env GOMODCACHE)
env -u AWS_PROFILE -u AWS_SESSION_TOKEN AWS_EC2_METADATA_DISABLED=true \
  GOMODCACHE="$modules" GOPATH="$work/gopath" GOBIN="$work/gopath/bin" \
  PATH="${KUBEBUILDER_ASSETS:+$KUBEBUILDER_ASSETS:}$PWD/.tools/bin:$PATH" "$work/cluster" bash "$work/page.sh"
echo "The page works as written."
