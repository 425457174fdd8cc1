# An edit to one file can make another stale, so the hook always checks the whole book.
- id: hollowlint
  name: hollowlint
  description: Check that a tabletop RPG rulebook agrees with itself.
  entry: hollowlint check --format concise --try-since HEAD
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
