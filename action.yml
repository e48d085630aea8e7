name: Precedent
description: Check a pull request against the team's decisions, and keep the result in one comment.
inputs:
  fail-on-rejected:
    description: Fail if the pull request brings in a rejected alternative.
    default: "true"
  comment:
    description: Write the result on the pull request, which needs the permission `pull-requests` set to `write`.
    default: "true"
  working-directory:
    description: The folder that holds `.precedent/`.
    default: .
  github-token:
    description: For the comment.
    default: ${{ github.token }}
  hub-url:
    description: The hub, for a project whose decisions are there.
  hub-token:
    description: A read-only token with the scope `record`.
runs:
  using: composite
  steps:
    - name: Build Precedent
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build
    - name: Check the pull request
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: origin/${{ github.base_ref }}
        NUMBER: ${{ github.event.pull_request.number }}
        FORGE: github
        FORGE_URL: ${{ github.server_url }}/${{ github.repository }}
        FAIL_ON_REJECTED: ${{ inputs.fail-on-rejected }}
        COMMENT: ${{ inputs.comment }}
        HUB_URL: ${{ inputs.hub-url }}
        HUB_TOKEN: ${{ inputs.hub-token }}
        GH_TOKEN: ${{ inputs.github-token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.github-token }}
      run: bash "$GITHUB_ACTION_PATH/integrations/check-pull-request.sh"
