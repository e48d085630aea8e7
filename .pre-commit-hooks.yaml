- id: check-diff
  name: Precedent
  description: Stop a commit that brings in an alternative which the team rejected.
  language: node
  entry: precedent check-diff --staged --format text
  args: [--fail-on, rejected]
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
