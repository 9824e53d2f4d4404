name: Bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu: a bundle needs a C library as new as its builder's.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    env:
      PYTHONUTF8: "1"
    steps:
      - name: Prepare the container
        if: matrix.container
        run: |
          apt-get update -q
          DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
            ca-certificates git libexpat1 libreadline8 libsqlite3-0 lsb-release
          git config --system --add safe.directory '*'
          # An empty folder, so that setup-python fetches a build for this Ubuntu. It must be outside
          # /opt/hostedtoolcache, which the runner maps to its own Pythons, built for a newer C library.
          mkdir /opt/container-tools
          echo AGENT_TOOLSDIRECTORY=/opt/container-tools >> "$GITHUB_ENV"
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python packaging/dev.py bundle
      # The archive and not the folder, since an upload loses symlinks and permissions.
      - uses: actions/upload-artifact@v4
        with:
          name: dicetray-${{ runner.os }}
          path: |
            dist/*.tar.xz
            dist/*.zip
          if-no-files-found: error
