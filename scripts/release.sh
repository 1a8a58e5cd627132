#!/usr/bin/env bash
# Builds a release's files into dist/<version>/, and publishes nothing. docs/releasing.md describes them.
# SERVICES and PLATFORMS choose a subset. REGISTRY is where the images are: <registry>/<service>-controller.
# Without it the charts name no image, and the manifests and bundles, which must name one, are left out.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.tools/bin:$PATH

fail() {
  echo "$*" >&2
  exit 2
}

shipped=$(cd services && for config in */generator.yaml; do printf '%s ' "${config%/*}"; done)
read -ra services <<<"${SERVICES:-$shipped}"
read -ra platforms <<<"${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}"
registry=${REGISTRY:-}
release=$(sed -n 's/^const Release = "\(.*\)"$/\1/p' internal/version/version.go)
namespace=ack-system

[[ -z $registry || $registry =~ ^[a-z0-9][a-z0-9.:/_-]*[a-z0-9]$ ]] || fail "REGISTRY='$registry' is not a registry, such as registry.example.com/team."
for platform in "${platforms[@]}"; do
  [[ $platform =~ ^(linux|darwin)/(amd64|arm64)$ ]] || fail "PLATFORMS has '$platform'. Each is linux or darwin, a slash, and amd64 or arm64."
done
for service in "${services[@]}"; do
  [[ " $shipped" == *" $service "* ]] || fail "SERVICES has '$service'. Choose from: $shipped"
  grep -qxF "version: ${release#v}" "services/$service/helm/Chart.yaml" || fail "The chart of $service is not at $release. Run make generate."
done
grep -qxF "version: ${release#v}" charts/ackord-node/Chart.yaml || fail "Set the versions in charts/ackord-node/Chart.yaml to $release."
command -v helm >/dev/null || fail "helm is neither on PATH nor in .tools/bin. scripts/install-tools.sh installs it."

# Only the tagged commit, unchanged, may call itself the release.
export VERSION=$release
if [[ -n $(git status --porcelain 2>&1) ]] || ! git tag --points-at HEAD | grep -qxF "$release"; then
  VERSION=$release+trial
  echo "This is not a clean checkout of the tag $release, so the programs will report $VERSION." >&2
fi

mkdir -p dist
work=$(mktemp -d "$PWD/dist/.work.XXXXXX")
trap 'rm -rf "$work"' EXIT
out=$work/out
mkdir "$out"

# Packs the folder $work/$1, with the licence, as $1.tar.gz.
pack() {
  cp LICENSE NOTICE "$work/$1/"
  COPYFILE_DISABLE=1 tar -C "$work" --owner=0 --group=0 --numeric-owner -czf "$out/$1.tar.gz" "$1"
  rm -r "${work:?}/$1"
}

# Writes a kustomization.yaml in the folder $1, whose resources are the other arguments.
kustomization() {
  printf '%s\n' 'apiVersion: kustomize.config.k8s.io/v1beta1' 'kind: Kustomization' 'resources:' >"$1/kustomization.yaml"
  printf '  - %s\n' "${@:2}" >>"$1/kustomization.yaml"
}

build_archive() {
  local program=$1 file=$2 platform=$3
  local name=${file}_${release}_${platform/\//_}
  echo "Building $name"
  scripts/build-static.sh "$program" "$work/$name/$file" "$platform"
  if [[ $program == ackord ]]; then
    # By these two names, kubectl finds the plugin and its completion.
    ln -s ackord "$work/$name/kubectl-ackord"
    cp scripts/kubectl_complete-ackord "$work/$name/"
  fi
  pack "$name"
}

# Copies a service's chart and examples, with the release's registry.
stage() {
  local service=$1
  mkdir "$work/$service"
  cp -R "services/$service/helm" "services/$service/examples" "$work/$service/"
  if [[ -n $registry ]]; then
    sed "s|^  repository: \"\"\$|  repository: $registry/$service-controller|" "services/$service/helm/values.yaml" \
      >"$work/$service/helm/values.yaml"
  fi
}

# The CRDs that all services share go in common/, since kustomize refuses an object that comes twice.
write_manifests() {
  local service=$1 manifests=$2 folder=$2/$1
  mkdir "$folder"
  cp "$work/$service"/helm/crds/services.k8s.aws_*.yaml "$manifests/common/"
  cp "$work/$service/helm/crds/$service".*.yaml "$folder/"
  helm template "ack-$service" "$work/$service/helm" --namespace "$namespace" --set "fullnameOverride=ack-$service-controller" \
    --set-json 'deployment.extraEnvVars=[{"name": "AWS_REGION", "valueFrom": {"configMapKeyRef": {"name": "ack-settings", "key": "region"}}}]' |
    sed 's|app.kubernetes.io/managed-by: Helm$|app.kubernetes.io/managed-by: kustomize|' >"$folder/controller.yaml"
  (cd "$folder" && kustomization . ./*.yaml)
}

pack_manifests() {
  local service manifests=$work/manifests_$release
  mkdir -p "$manifests/common"
  for service in "${services[@]}"; do
    write_manifests "$service" "$manifests"
  done
  printf '%s\n' 'apiVersion: v1' 'kind: Namespace' 'metadata:' "  name: $namespace" >"$manifests/common/namespace.yaml"
  (cd "$manifests/common" && kustomization . ./*.yaml)
  kustomization "$manifests" common "${services[@]}"
  cat >>"$manifests/kustomization.yaml" <<YAML
configMapGenerator:
  - name: ack-settings
    namespace: $namespace
    literals:
      # Required: the default AWS region, as in region=eu-west-1.
      - region=
YAML
  pack "manifests_$release"
}

pack_node_chart() {
  cp -R charts/ackord-node "$work/node-chart"
  if [[ -n $registry ]]; then
    sed "s|^  repository: \"\"\$|  repository: $registry/ackord-node|" charts/ackord-node/values.yaml >"$work/node-chart/values.yaml"
  fi
  helm package "$work/node-chart" --destination "$out" >/dev/null
}

pack_bundles() {
  local service
  scripts/build-static.sh ack-generate "$work/ack-generate"
  for service in "${services[@]}"; do
    "$work/ack-generate" olm "$service" --from "$work/$service" --output "$work/olm_$release/$service" >/dev/null
  done
  pack "olm_$release"
}

for service in "${services[@]}"; do
  stage "$service"
  helm package "$work/$service/helm" --destination "$out" >/dev/null
done
pack_node_chart
if [[ -n $registry ]]; then
  pack_manifests
  pack_bundles
else
  echo "REGISTRY is not set, so the charts name no image, and there are no plain manifests or bundles." >&2
fi

for platform in "${platforms[@]}"; do
  build_archive ack-generate ack-generate "$platform"
  build_archive ackord ackord "$platform"
  build_archive ackord-node ackord-node "$platform"
  build_archive ackord-agent ackord-agent "$platform"
  for service in "${services[@]}"; do
    build_archive "$service" "$service-controller" "$platform"
  done
done

(cd "$out" && shasum -a 256 -- *) >"$work/SHA256SUMS"
mv "$work/SHA256SUMS" "$out/"
rm -rf "dist/$release"
mv "$out" "dist/$release"
echo "dist/$release holds:"
ls "dist/$release"
