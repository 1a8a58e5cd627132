#!/usr/bin/env bash
# Installs ack-generate from a source archive and from a git URL, and with each writes and builds a module,
# online and then offline. Installs ackord at a tag too. Needs the Go module proxy.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/unpublished.sh
serve_working_tree
cd "$work"

step() { printf '\n==> %s\n' "$*"; }

# Usage: generate_and_build <install> <service> <folder>
generate_and_build() {
  "$1/ack-generate" all "$2" --output "$3"
  make --no-print-directory -C "$3"
  "$3"/bin/*-controller --version
}

step "From a source archive, which is then removed"
git -C ackord archive --prefix=source/ --output="$work/source.tar.gz" HEAD
tar -xzf source.tar.gz
(cd source && GOBIN=$work/from-archive go install ./cmd/ack-generate)
rm -rf source
generate_and_build from-archive scheduler online
grep -q '^replace github.com/ackord/ackord => ./third_party/ackord$' online/go.mod

step "From a git URL, at a commit. Offline, in a new folder, it writes the same module"
commit=$(git -C ackord rev-parse HEAD)
GOBIN=$work/from-commit go install "github.com/ackord/ackord/cmd/ack-generate@$commit"
GOPROXY=off generate_and_build from-commit scheduler offline
diff -r --exclude bin online offline

step "From a git URL, at a tag. It requires that version, and a shipped service brings its hooks"
# No release will have this name, so the module cache is not misled.
tag=v0.0.0-check.g$commit
git -C ackord -c tag.gpgsign=false tag "$tag"
GOBIN=$work/from-tag go install "github.com/ackord/ackord/cmd/ack-generate@$tag"
generate_and_build from-tag sns shipped
grep -qF "github.com/ackord/ackord $tag" shipped/go.mod
test ! -e shipped/third_party
test -f shipped/pkg/resource/topic/hooks.go

step "The tagged generator upgrades the first module"
make --no-print-directory -C online generate build ACK_GENERATE="$work/from-tag/ack-generate"
grep -qF "github.com/ackord/ackord $tag" online/go.mod
test ! -e online/third_party/ackord/pkg

step "ackord installs at the tag, and reports it"
GOBIN=$work/from-tag go install "github.com/ackord/ackord/cmd/ackord@$tag"
test "$(from-tag/ackord version)" = "ackord $tag"

step "All installs work"
