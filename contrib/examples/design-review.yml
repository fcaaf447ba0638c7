# Copy this to .github/workflows/, and set the repository variable OPENCORE_URL to the git address of OpenCore.
name: Design review

on: pull_request

permissions:
  contents: read

env:
  DESIGN: app.design

jobs:
  review:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install OpenCore
        env:
          OPENCORE_URL: ${{ vars.OPENCORE_URL }}
        run: |
          sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libfontconfig1
          git clone --depth 1 "$OPENCORE_URL" "$RUNNER_TEMP/opencore"
          pip install "$RUNNER_TEMP"/opencore{,/plugins/git,/plugins/analyze,/plugins/fig,/plugins/fonts}
      - name: Draw what changed
        run: |
          opencore diff "$DESIGN" --rev "origin/$GITHUB_BASE_REF...HEAD" --report design-report | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: design-report
          path: design-report
      - name: Look for unresolved conflicts
        run: |
          opencore conflicts "$DESIGN"
      - name: Lint
        run: |
          opencore lint "$DESIGN" --github
