# A nightly campaign for each language. Its folder is kept between runs, so each night resumes.
name: fuzz
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    concurrency: fuzz-${{ matrix.language }}
    strategy:
      fail-fast: false
      matrix:
        language: [asm, mir, tablegen, matcher]
    steps:
      # A cache is found only if zstd is there both when it is saved and when it is restored.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: campaign
          key: campaign-${{ matrix.language }}-${{ github.run_id }}
          restore-keys: campaign-${{ matrix.language }}-
      # Status 1 means findings, which are the point.
      - run: scripts/run fuzz ${{ matrix.language }} --time 3600 --out campaign || [ $? = 1 ]
      - run: scripts/run minimise campaign
      - run: scripts/run report campaign
      - uses: actions/upload-artifact@v4
        with:
          name: campaign-${{ matrix.language }}
          path: campaign
