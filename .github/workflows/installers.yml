# Builds each system's installer, installs it, and tries the installed program.
name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - name: Get Inno Setup
        if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress

      - name: Get the libraries that draw the icon, and a display
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libdbus-1-3 libegl1 libfontconfig1 libgl1 libxkbcommon0 xvfb

      - name: Build
        run: uv run --no-project --python 3.11 python -m installers

      - name: Install and try
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/*.deb
          sudo env OFFLINE="unshare -n" xvfb-run -a installers/try.sh workstation

      - name: Install
        if: runner.os == 'Windows'
        shell: pwsh
        run: Start-Process (Get-Item dist/*.exe).FullName -Wait -ArgumentList /VERYSILENT, /SUPPRESSMSGBOXES, /DIR=C:\Workstation

      - name: Try
        if: runner.os == 'Windows'
        run: installers/try.sh /c/Workstation/command/workstation.cmd

      - name: Install and try
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/volume"
          cp -R "$RUNNER_TEMP"/volume/*.app /Applications/
          installers/try.sh "/Applications/Interpreter Workstation.app/Contents/MacOS/workstation"
          codesign --verify --strict "/Applications/Interpreter Workstation.app"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          compression-level: 0
