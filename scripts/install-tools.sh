#!/usr/bin/env bash
# Installs the test world's programs and the linter from conda-forge into .tools/.
# Usage: scripts/install-tools.sh [world|lint]   (what the caller needs; both by default)
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
  python=3.12 moto=5.1.22 flask flask-cors openapi-spec-validator pyparsing
  kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd kubernetes-helm
  golangci-lint=2.12.2
)
world=(etcd kube-apiserver kube-controller-manager kube-scheduler kubectl helm moto_server)

case "${1:-all}" in
  world) needed=("${world[@]}") ;;
  lint) needed=(golangci-lint) ;;
  all) needed=("${world[@]}" golangci-lint) ;;
  *) echo "usage: $0 [world|lint]" >&2; exit 2 ;;
esac

prefix=$PWD/.tools
stamp=$prefix/ackord-packages
# A conda environment holds its own absolute path, so a moved checkout needs a new one.
wanted="$prefix ${packages[*]}"

if [[ -f $stamp && $(<"$stamp") == "$wanted" ]]; then
  exit 0
fi

missing=()
for tool in "${needed[@]}"; do
  PATH=${KUBEBUILDER_ASSETS:+$KUBEBUILDER_ASSETS:}$PATH command -v "$tool" >/dev/null || missing+=("$tool")
done
if [[ -n ${KUBEBUILDER_ASSETS:-} && ${#missing[@]} -eq 0 ]]; then
  echo "Using the tools in KUBEBUILDER_ASSETS and on PATH."
  exit 0
fi

installer=$(command -v micromamba || command -v mamba || command -v conda || true)
if [[ -z $installer ]]; then
  cat >&2 <<MESSAGE
Cannot install the tools: none of micromamba, mamba and conda is on PATH. Either
  - install one (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html), or
  - set KUBEBUILDER_ASSETS, and have these in that folder or on PATH: ${needed[*]}
Not found: ${missing[*]:-KUBEBUILDER_ASSETS}
MESSAGE
  exit 1
fi

echo "Installing into .tools/ with $(basename "$installer"): ${packages[*]}"
rm -rf "$prefix"
"$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
echo "$wanted" >"$stamp"
echo "Tools installed."
