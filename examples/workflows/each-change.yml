# Copy this to .github/workflows. Set the repository variable ASSAY_ARCHIVE to a URL where you keep Assay's tar.gz.
name: Assay

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17

      - name: Install Assay
        shell: bash
        env:
          ARCHIVE: ${{ vars.ASSAY_ARCHIVE }}
        run: |
          mkdir "$RUNNER_TEMP/assay"
          curl -fsSL "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/assay"
          echo "$RUNNER_TEMP/assay/bin" >>"$GITHUB_PATH"

      # Build your project here: a later `mvn clean` would delete what the next step brings back.

      # A cache cannot be replaced, so each run saves a new one and starts from the latest.
      - name: Bring back the history and the corpus
        id: carried
        uses: actions/cache/restore@v4
        with:
          key: assay-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: assay-
          path: |
            target/assay/history.jsonl
            target/assay/cache

      - name: Run the checks
        run: assay run --out runs/cli

      # To join the checks in JUnit tests, run Maven with -Dassay.out="$PWD/runs/maven" before this step.
      - name: Report
        if: ${{ !cancelled() }}
        run: assay report runs/* --out report --github

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: assay-report-${{ github.run_attempt }}
          path: report

      - name: Keep the history and the corpus, after a failure too
        if: ${{ !cancelled() && steps.carried.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          key: ${{ steps.carried.outputs.cache-primary-key }}
          path: |
            target/assay/history.jsonl
            target/assay/cache
