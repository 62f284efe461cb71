name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # A vulnerability can be published without any commit here.
    - cron: "17 5 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # .ci/run wants root on Debian. Its tests make namespaces and mount a loop device.
    container:
      image: golang:1.26-bookworm
      options: --privileged --init
      volumes: ["/dev:/dev"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm install --global npm@11
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  vulnerabilities:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
      - run: go run golang.org/x/vuln/cmd/govulncheck@latest ./...
