#!/usr/bin/env bash
# Tries an installed program as a new user would: try.sh COMMAND...
# Models go through a bundle. Everything after that runs under $OFFLINE, such as `unshare -n`.
set -euxo pipefail
sample=$(cd "$(dirname "$0")/.." && pwd)/assets/samples/zh.opus
work=$(mktemp -d)
trap 'cd / && rm -rf "$work"' EXIT
cd "$work"

export WORKSTATION_HOME=home WORKSTATION_MODELS=fetched
"$@" models get whisper-base
"$@" models pack models.bundle

export WORKSTATION_MODELS=unpacked
read -ra offline <<<"${OFFLINE:-env}"
"${offline[@]}" "$@" models unpack models.bundle
"${offline[@]}" "$@" doctor
"${offline[@]}" "$@" interpret "$sample" --from zh | tee said.txt
grep -qiw meeting said.txt
"${offline[@]}" "$@" export last talk.docx
test -s talk.docx
