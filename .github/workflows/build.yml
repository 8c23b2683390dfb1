name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # .ci/run expects Debian.
    container:
      image: rust:1.100-bookworm
      # The window tests make a network namespace.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: .ci/run

  archive:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest, macos-26-intel]
        include:
          # Debian 12 has an older glibc than the runner, so the programs run on older systems too.
          - os: ubuntu-24.04
            container: rust:1.100-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.100
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask dist
      - name: Check that this system plays the goldens to the same bits
        run: cargo run --release --locked --package ph-replay -- golden
      - if: runner.os != 'Linux'
        run: cargo test --locked
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft prop-hunt-*
        env:
          GH_TOKEN: ${{ github.token }}
