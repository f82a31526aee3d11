name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  from-linux:
    name: ${{ matrix.check }}
    runs-on: ubuntu-latest
    container:
      image: rust:bookworm # Ubuntu has Chromium only as a snap
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined # webrtc makes a network namespace
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        check: [lint, wayland, pulseaudio, wine, browser, webrtc, determinism, install]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # `cargo install --git` cannot read a shallow clone
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install && git config --global safe.directory '*'
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.check }}
      - run: scripts/check-platforms ${{ matrix.check }}

  ship:
    name: ship on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --workspace --all-targets -- -D warnings
      - name: Ship the platformer
        run: cargo run --package cargo-njin -- ship --package njin-examples --example platformer --keep-tools
      - name: Run it from another folder
        run: |
          unzip -q dist/platformer-*.zip -d "$RUNNER_TEMP/game"
          cd "$RUNNER_TEMP"
          program=$(find game -name '*.exe' -o -path '*/MacOS/*' -type f)
          NJIN_HEADLESS=1 NJIN_FRAMES=30 NJIN_SCREENSHOT=title.png "$program"
          test -s title.png
      - uses: actions/upload-artifact@v4
        with:
          name: platformer-${{ matrix.os }}
          path: dist/*.zip
