name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    # The tests use Debian's Chromium. Ubuntu's is a snap.
    container:
      image: node:${{ matrix.node }}-bookworm
      # The tests wait for detached daemons to end, so something must reap them.
      options: --init
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
