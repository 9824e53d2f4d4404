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
        # An old Ubuntu: a bundle needs a C library as new as its builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      PYTHONUTF8: "1"
    steps:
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
