# Copy to .github/workflows/precedent.yml, and name the repository and commit that you take Precedent from.
name: Precedent
on: pull_request
permissions:
  contents: read
  pull-requests: write
# Two runs at once could each add the comment.
concurrency:
  group: precedent-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  check-diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/precedent@COMMIT
