#!/bin/sh
# Starts the set-up program from the folder that the host uploaded, and removes that folder afterwards.
runtime=$(dirname "$0")
staging=$(dirname "$runtime")
chmod 700 "$staging" 2>/dev/null
trap 'rm -rf "$staging"' EXIT
trap 'exit 143' TERM INT HUP

fail() {
  printf '::result::{"steps":[],"failure":{"code":"NODE_MISSING","reason":"%s"}}\n' "$1"
  exit 1
}

version=$(node --version 2>/dev/null) || fail 'The sandbox has no working node on its PATH.'
major=${version#v}
[ "${major%%.*}" -ge 20 ] 2>/dev/null || fail "The sandbox has Node.js $version, which is too old for Playwright."
node "$runtime/setup.cjs" "$staging" </dev/null
