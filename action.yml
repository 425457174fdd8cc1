name: hollowlint
description: Check that a tabletop RPG rulebook agrees with itself, and upload its quick reference and reports.
branding:
  icon: book-open
  color: purple

inputs:
  path:
    description: The book's folder.
    default: .
  fail-on:
    description: The least level that fails the job, which is error, warning or note.
    default: warning
  release:
    description: Set to true for the sign-off before layout.
    default: "false"
  since:
    description: >-
      An earlier draft to compare with, as a git revision or a folder. By default it is the one that hollowlint.toml
      names, or else a pull request's base.
    default: ""
  reports:
    description: The name of the artifact that holds the built reports. Leave it empty to build none.
    default: reports

# Inputs reach the shell as variables and never as part of a script, so they stay text.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install hollowlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: pipx install --force --python "$PYTHON" "$GITHUB_ACTION_PATH"

    - name: Check
      shell: bash
      env:
        BOOK: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        RELEASE: ${{ inputs.release }}
        SINCE: ${{ inputs.since }}
        BASE: ${{ github.event.pull_request.base.sha }}
      run: |
        options=(--format github "--fail-on=$FAIL_ON")
        case "$RELEASE" in
          true) options+=(--release) ;;
          false) ;;
          *) echo "::error::release must be true or false"; exit 2 ;;
        esac
        if [ -n "$SINCE" ]; then
          options+=("--since=$SINCE")
        elif [ -n "$BASE" ]; then
          # A checkout has one commit by default. If this fetch fails, the check says that it compared nothing.
          folder="$BOOK"; [ -d "$folder" ] || folder="$(dirname -- "$BOOK")"
          git -C "$folder" cat-file -e "$BASE" 2>/dev/null ||
            git -C "$folder" fetch --quiet --no-tags --depth=1 origin "$BASE" || true
          options+=("--try-since=$BASE")
        fi
        hollowlint check "${options[@]}" -- "$BOOK"

    - name: Build
      id: build
      if: ${{ !cancelled() && inputs.reports != '' }}
      shell: bash
      env:
        BOOK: ${{ inputs.path }}
      run: |
        folder="$(mktemp -d "$RUNNER_TEMP/hollowlint.XXXXXX")"
        echo "folder=$folder" >> "$GITHUB_OUTPUT"
        hollowlint build --out "$folder" -- "$BOOK"

    - name: Upload
      if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.reports }}
        path: ${{ steps.build.outputs.folder }}
        include-hidden-files: true # .hollowlint-build keeps a downloaded copy from being read as chapters
