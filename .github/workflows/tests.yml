name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.x"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # Ubuntu forbids the user namespace in which `serve --phone` is tested.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # The tests render pages in Debian's fonts and read them with its Tesseract data.
  test-data:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          scripts/setup --dev
          mkdir -p data/fonts
          find /usr/share/fonts -name '*.[ot]tf' -exec cp {} data/fonts \;
          cp -rL /usr/share/tesseract-ocr/*/tessdata data
      - uses: actions/upload-artifact@v4
        with:
          name: test-data
          path: data

  others:
    needs: test-data
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: test-data
          path: ${{ runner.temp }}/data
      - if: runner.os == 'macOS'
        run: |
          brew install tesseract
          cp "$RUNNER_TEMP"/data/fonts/* ~/Library/Fonts
          cp "$RUNNER_TEMP"/data/tessdata/*.traineddata "$(brew --prefix)/share/tessdata"
          echo '#!/bin/sh' > "$(brew --prefix)/bin/google-chrome"
          echo 'exec "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "$@"' >> "$(brew --prefix)/bin/google-chrome"
          chmod +x "$(brew --prefix)/bin/google-chrome"
      - if: runner.os == 'Windows'
        run: |
          choco install --no-progress tesseract
          cp -n "$RUNNER_TEMP"/data/fonts/* "$WINDIR/Fonts"
          cp "$RUNNER_TEMP"/data/tessdata/*.traineddata "$PROGRAMFILES/Tesseract-OCR/tessdata"
          echo "$PROGRAMFILES\\Tesseract-OCR" >> "$GITHUB_PATH"
          echo "$PROGRAMFILES\\Google\\Chrome\\Application" >> "$GITHUB_PATH"
      - run: python -m pip install --editable '.[dev]'
      - run: python -m pytest
