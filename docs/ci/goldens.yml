# Copy to .github/workflows/. It expects hexrender as a submodule at tools/hexrender, which also
# pins the version that the goldens were made with.
name: Goldens
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./tools/hexrender
        with:
          arguments: golden/suite.yaml
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: golden-shard-${{ matrix.shard }}
          path: hexrender-reports/shard-*.json
          overwrite: true

  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/download-artifact@v4
        with:
          pattern: golden-shard-*
          path: hexrender-reports
          merge-multiple: true
      - uses: ./tools/hexrender
        with:
          command: merge
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: golden-report
          path: |
            hexrender-reports/report.*
            hexrender-reports/junit.xml
          overwrite: true
