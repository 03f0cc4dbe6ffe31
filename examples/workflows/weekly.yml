# Copy this to .github/workflows. Set the repository variable ASSAY_ARCHIVE to a URL where you keep Assay's tar.gz.
name: Assay, long

on:
  schedule:
    - cron: 17 3 * * 0
  workflow_dispatch:

permissions:
  contents: read
  actions: read

concurrency: assay-long

defaults:
  run:
    shell: bash

env:
  ARCHIVE: ${{ vars.ASSAY_ARCHIVE }}

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17

      - name: Install Assay
        run: |
          mkdir "$RUNNER_TEMP/assay"
          curl -fsSL "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/assay"
          echo "$RUNNER_TEMP/assay/bin" >>"$GITHUB_PATH"

      # Build your project here: a later `mvn clean` would delete what the next step brings back.

      # They travel as an artifact, since GitHub drops a cache that is not used for a week. Each shard has its own, so
      # a check that moves to another shard starts again from its tracked corpus.
      - name: Bring back the history and the corpus
        id: carried
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir -p target/assay/cache
          touch target/assay/history.jsonl
          runs=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch "$GITHUB_REF_NAME" --limit 8 \
            --json databaseId,event --jq '.[] | select(.event == "schedule" or .event == "workflow_dispatch").databaseId')
          for run in $runs; do
            if gh run download "$run" --name "carried-$SHARD" --dir "$RUNNER_TEMP/earlier"; then
              tar -xf "$RUNNER_TEMP/earlier/carried.tar" -C target/assay
              gh run download "$run" --name joined --dir "$RUNNER_TEMP/joined" || exit 0
              cp -R "$RUNNER_TEMP/joined/." target/assay/cache
              exit
            fi
          done
          echo "::notice::No earlier run left a history or a corpus for shard $SHARD."

      - name: Run this shard's checks
        env:
          SHARDS: ${{ strategy.job-total }}
        run: assay run --profile long --shard "$SHARD/$SHARDS" --out run

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: run-${{ matrix.shard }}
          path: run
          overwrite: true

      - name: Pack the history and the corpus, after a failure too
        id: packed
        if: ${{ !cancelled() && steps.carried.outcome == 'success' }}
        run: tar -cf "$RUNNER_TEMP/carried.tar" -C target/assay history.jsonl cache

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.packed.outcome == 'success' }}
        with:
          name: carried-${{ matrix.shard }}
          path: ${{ runner.temp }}/carried.tar
          overwrite: true

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17

      - name: Install Assay
        run: |
          mkdir "$RUNNER_TEMP/assay"
          curl -fsSL "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/assay"
          echo "$RUNNER_TEMP/assay/bin" >>"$GITHUB_PATH"

      - uses: actions/download-artifact@v4
        with:
          path: shards

      # Build your project here too if a fuzz check has `spread: true`, since the report minimises its corpus.

      - name: Report, with a void for each shard that left nothing
        run: assay report shards/run-* --out report --github

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: assay-report
          path: report
          overwrite: true

      - name: Keep the corpora that the report joined, if a check is spread
        uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: joined
          path: target/assay/cache/corpus-*
          if-no-files-found: ignore
          overwrite: true

      - name: Require a real long run of every check
        if: ${{ !cancelled() }}
        run: |
          for carried in shards/carried-*/carried.tar; do tar -xOf "$carried" history.jsonl; done >history.jsonl
          assay evidence --history history.jsonl --profile long --max-age 8d
