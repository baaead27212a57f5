# A nightly hunt on four machines. Copy this to .github/workflows/ in a checkout that has ./hustings.
name: hunt
on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  hunt:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Hunt
        env:
          SHARD: ${{ matrix.shard }}
        run: >
          ./hustings hunt examples/raft.yaml --budget 30m
          --seed "${GITHUB_RUN_NUMBER}00000" --shard "$SHARD/4" --out "shards/$SHARD"
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: "shard-${{ matrix.shard }}", path: shards }
  report:
    needs: hunt
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - uses: actions/download-artifact@v4
        with: { pattern: shard-*, path: shards, merge-multiple: true }
      - run: ./hustings report shards
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: report, path: shards }
