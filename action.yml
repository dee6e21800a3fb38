name: kootable
description: Check HTML tables, and annotate the lines that need a change.
branding:
  icon: grid
  color: blue

inputs:
  paths:
    description: Files and folders to check, separated by spaces. Quote a name that has a space in it.
    default: .
  args:
    description: More options for `kootable lint`, such as `--profile html --baseline kootable-baseline.json`.
    default: ""
  sarif:
    description: Also write a SARIF report to this file.
    default: ""
  html:
    description: Also write an HTML report to this file.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install kootable
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/kootable"
        "$RUNNER_TEMP/kootable/bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"

    # Inputs reach the script as variables, so that none of their text runs as a command.
    - name: Check tables
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
        HTML: ${{ inputs.html }}
      run: |
        xargs printf '%s\0' <<< "$ARGS $PATHS" > "$RUNNER_TEMP/kootable.words"
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done < "$RUNNER_TEMP/kootable.words"
        lint() { "$RUNNER_TEMP/kootable/bin/kootable" lint "${words[@]}" --format "$1"; }
        status=0
        lint github || status=$?
        # The HTML report comes last, or the other runs would find it among the pages.
        if [ -n "$SARIF" ]; then lint sarif > "$SARIF" || [ $? = "$status" ]; fi
        if [ -n "$HTML" ]; then lint html > "$HTML" || [ $? = "$status" ]; fi
        exit "$status"
