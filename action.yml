name: hexrender
description: Check golden frames or audit levels, with annotations and JSON, JUnit and HTML reports.
inputs:
  command:
    description: golden check, audit or merge.
    default: golden check
  arguments:
    description: The suite or the scenes, and further options. One argument a line.
    default: ""
  shard:
    description: K/N, to do one part. It writes only the JSON that merge joins.
    default: ""
  reports:
    description: The folder that reports are written to, and where merge finds the shards' own.
    default: hexrender-reports
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        key=$(find Makefile cmd formats render -type f | LC_ALL=C sort | xargs cat | sha256sum)
        echo "key=${key%% *}" >> "$GITHUB_OUTPUT"
    - id: cached
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/hexrender/hexrender
        key: hexrender-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.key }}
    - if: steps.cached.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        scripts/packages.sh install build
        make --silent "-j$(nproc)" BUILD="$RUNNER_TEMP/hexrender"
    # Saved now, since a failed check would skip a later step.
    - if: steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/hexrender/hexrender
        key: ${{ steps.cached.outputs.cache-primary-key }}
    # Inputs travel in the environment, so that none is ever read as shell.
    - shell: bash
      env:
        HEXRENDER: ${{ runner.temp }}/hexrender/hexrender
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh"'
