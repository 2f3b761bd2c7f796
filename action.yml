name: layerlint
description: Holds a C++ project's includes to its layering rules, and reviews what a branch changes.
branding: {icon: layers, color: blue}

inputs:
  build:
    description: The configured build folders, one a line. By default layerlint looks for one.
  rules:
    description: The rules file. By default it is layerlint.yaml.
  baseline:
    description: The file of known findings, which do not fail the job.
  doxygen:
    description: run (the default), off, or the path of Doxygen's output or of a Doxyfile.
  options:
    description: More of the options that check and diff share, one a line.
  check-options:
    description: Options for check alone, such as --whole-cut, one a line.
  only-new:
    description: With true, only the findings that the base does not have fail the job.
    default: 'false'
  base:
    description: The git revision to compare with. By default it is the pull request's base branch.
  max-growth:
    description: Fail if the bytes that the build reads grow by more than this percentage.
  cache:
    description: With false, layerlint's cache is not kept between runs.
    default: 'true'
  tarball:
    description: The path or URL of layerlint's tarball. By default it comes from this Action's release.
  sha256:
    description: The tarball's hash. By default it is taken from the file SHA256SUMS beside it.

outputs:
  sarif:
    description: The path of the log for code scanning. Empty if none could be written.
    value: ${{ steps.check.outputs.sarif }}

# Inputs and branch names reach the scripts as variables, so that no shell takes them for code.
runs:
  using: composite
  steps:
    - name: Get layerlint
      id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/install"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_DOXYGEN: ${{ inputs.doxygen }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_TARBALL: ${{ inputs.tarball }}
    - name: Restore layerlint's cache
      id: restore
      if: inputs.cache != 'false'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/layerlint-cache
        key: layerlint-${{ github.job }}-${{ strategy.job-index }}-${{ steps.install.outputs.project }}-${{ github.sha }}
        restore-keys: layerlint-${{ github.job }}-${{ strategy.job-index }}-${{ steps.install.outputs.project }}-
    - name: Check the layers
      id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/check"'
      env:
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_CHECK_OPTIONS: ${{ inputs.check-options }}
        INPUT_DOXYGEN: ${{ inputs.doxygen }}
        INPUT_MAX_GROWTH: ${{ inputs.max-growth }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_RULES: ${{ inputs.rules }}
    # actions/cache would save only after a job that passes, and a finding fails the job.
    - name: Save layerlint's cache
      if: ${{ !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/layerlint-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
