# GitHub Actions, Travis CI and other hosted CI systems.
version: 1
rules:
  - id: runner-lost
    category: infrastructure
    title: The runner went away during the job
    advice: Re-run. If it happens at the same place again, check whether the job exhausts the runner's memory or disk.
    priority: 44
    transient: true
    match:
      - text: lost communication with the server
      - text: The runner has received a shutdown signal
      - text: We stopped hearing from agent
      - text: The agent has received a shutdown signal
      - text: The hosted runner encountered an error while running
      - text: Job failed (system failure)
      - text: An error occurred while generating the build script
      - text: Exited with status -1 (agent lost)
      - text: GitHub Actions has encountered an internal error
      - text: 'Job failed: prepare environment'
      - text: The agent did not connect within
    examples:
      match:
        - '##[error]The runner has received a shutdown signal. This can happen when the runner service is stopped.'
      no_match:
        - "Runner name: 'linux-7'"

  - id: runner-unavailable
    category: infrastructure
    title: No runner took the job
    advice: Check the `runs-on` labels, that the image still exists, and the account's billing and limits.
    priority: 38
    match:
      - text: The job was not acquired by Runner
      - text: The job was not started because
      - text: No runner matching the specified labels
      - text: while awaiting a runner for
      - regex: 'This is a scheduled .* (?:brownout|retirement)'
      - text: find any online and idle
    examples:
      match:
        - The job was not acquired by Runner of type hosted even after multiple attempts
      no_match:
        - Waiting for a runner to pick up this job...

  - id: job-timeout
    category: timeout
    title: The job ran past its time limit
    advice: See what it was doing last. Fix the hang, or raise the limit or split the job if it is only slow.
    priority: 43
    match:
      - text: exceeded the maximum execution time
      - text: exceeded the maximum time limit for jobs
      - text: ran longer than the maximum time of
      - text: 'Job failed: execution took longer than'
      - text: The task has timed out
      - text: Build execution time has reached the maximum
      - regex: "The action (?:'.*' )?has timed out"
      - regex: 'Timeout \(\d+ minutes\) reached\. Terminating'
      - regex: 'Job timed out after \d'
    examples:
      match:
        - The job running on runner linux-7 has exceeded the maximum execution time of 360 minutes.
        - "##[error]The action 'Run tests' has timed out after 15 minutes."
      no_match:
        - 'timeout-minutes: 15'

  - id: job-stalled
    category: timeout
    title: The job printed nothing for too long
    advice: See what it was doing last. Fix the hang, or have the slow command print progress.
    priority: 43
    match:
      - text: No output has been received in the last
      - text: Too long with no output (exceeded
      - text: seconds without output running
    examples:
      match:
        - No output has been received in the last 10m0s, this potentially indicates a stalled build.
      no_match:
        - 'Still running (3 of 20): make check'

  - id: job-log-too-long
    category: resource
    title: The job's log grew past its limit
    advice: Look for a loop that prints, or make the noisiest command quieter.
    priority: 40
    match:
      - text: exceeded the maximum log length
      - text: The log length has exceeded the limit
    examples:
      match:
        - The job exceeded the maximum log length, and has been terminated.
      no_match:
        - 'Log length: 412 lines'

  - id: job-cancelled
    category: infrastructure
    title: The job was cancelled
    advice: A person, a newer run, a failed sibling job or a time limit stopped it. Re-run it if its result is still needed.
    priority: 6
    match:
      - regex: '(?:\[error\]|^Error: |^)The operation was canceled\.$'
      - text: Canceling since a higher priority waiting request
      - text: The run was canceled by
    examples:
      match:
        - '##[error]The operation was canceled.'
      no_match:
        - 'cancel-in-progress: true'

  - id: actions-permission-denied
    category: auth
    title: The workflow's token lacks a permission
    advice: Grant it under `permissions:` in the workflow. For pull requests from forks the token is read-only.
    priority: 42
    match:
      - text: Resource not accessible by integration
      - text: Resource not accessible by personal access token
      - text: Unable to get ACTIONS_ID_TOKEN_REQUEST_
      - text: OpenID Connect token retrieval failed
      - text: installation not allowed to
      - text: GitHub Actions is not permitted to create or approve
      - text: 'release failed with status: 403'
      - text: due to environment protection rules
    examples:
      match:
        - 'RequestError [HttpError]: Resource not accessible by integration'
      no_match:
        - GITHUB_TOKEN Permissions

  - id: actions-input-missing
    category: config
    title: The action's input `{{input}}` is empty
    advice: Pass it under `with:`. If it comes from a secret, check the secret's name; jobs for forks get none.
    priority: 35
    match:
      - regex: 'Input required and not supplied: (?P<input>[\w-]+)'
    examples:
      match:
        - 'Error: Input required and not supplied: token'
      no_match:
        - "Warning: Unexpected input(s) 'cache-dir', valid inputs are ['cache']"

  - id: actions-action-not-found
    category: config
    title: The workflow uses an action that cannot be run
    advice: Correct the action's name and version. A local action needs the repository checked out first.
    priority: 39
    match:
      - text: Unable to resolve action
      - text: Can't find 'action.yml'
      - text: because it uses a deprecated version of
      - text: is not allowed to be used in
      - text: are not allowed to be used in
      - text: Container action is only supported on Linux
    examples:
      match:
        - 'Error: Unable to resolve action `acme/setup@v9`, unable to find version `v9`'
      no_match:
        - Download action repository 'acme/setup@v2' (SHA:1a2b3c4)

  - id: actions-workflow-invalid
    category: config
    title: The workflow is not valid
    advice: Fix the expression or command that the message names. `actionlint` finds most such faults before a push.
    priority: 38
    match:
      - text: The workflow is not valid
      - text: The template is not valid
      - text: Invalid workflow file
      - text: 'Unrecognized named-value:'
      - text: Unable to process file command
      - text: Error when evaluating 'strategy'
      - regex: "Unable to process command '::.*' successfully"
      - text: Every step must define a `uses` or `run` key
      - text: 'Required property is missing: shell'
      - text: Error reading JToken from JsonReader
      - text: A sequence was not expected
      - text: A mapping was not expected
      - text: Invalid value. Matching delimiter not found
      - text: error parsing called workflow
      - regex: 'Matrix vector \S+ does not contain any values'
      - text: Input does not meet YAML 1.2
      - text: GitHub Releases requires a tag
      - text: Get Pages site failed
      - regex: '\.ya?ml:? \(Line: \d+, Col: \d+'
    examples:
      match:
        - "Error: Unable to process file command 'output' successfully."
      no_match:
        - 'Complete job name: build'

  - id: actions-service-failed
    category: service
    title: GitHub's cache, artifact or download service failed
    advice: Re-run once the service has recovered.
    priority: 34
    transient: true
    match:
      - regex: '(?:Cache|Artifact) service responded with (?:429|5\d\d)'
      - regex: 'Failed to (?:CreateArtifact|FinalizeArtifact|ListArtifacts|GetSignedArtifactURL): (?:Unable to make|Failed to make)'
      - text: Failed to resolve action download info
      - text: Unable to download and extract artifact
      - text: Failed to download archive 'https://
    unless:
      - *warning
      - regex: 'Failed to (?:save|restore)'
    examples:
      match:
        - 'Error: Failed to CreateArtifact: Failed to make request after 5 attempts: Request timeout'
      no_match:
        - 'Warning: Failed to restore: Cache service responded with 503'

  - id: actions-artifact-problem
    category: config
    title: An artifact is missing or its name is taken
    advice: Check the artifact's name and path, and that the job which makes it ran. Each matrix job needs a name of its own.
    priority: 29
    match:
      - text: Artifact not found for name
      - text: Unable to find any artifacts for the associated
      - text: an artifact with this name already exists
      - regex: '(?:\[error\]|Error: )No files were found with the provided path'
      - text: None of the provided artifact IDs were found
      - text: Unable to find an artifact with the name
      - text: Artifact name is not valid
      - text: The path for one of the files in artifact is not valid
      - text: no matching workflow run found with any artifacts
      - text: Exiting as fail-on-cache-miss is set
    examples:
      match:
        - 'Error: Unable to download artifact(s): Artifact not found for name: wheels'
      no_match:
        - '##[warning]No files were found with the provided path: logs/. No artifacts will be uploaded.'

  - id: actions-storage-quota
    category: service
    title: The artifact storage quota is used up
    advice: Delete old artifacts, keep them for fewer days, or raise the account's limit.
    priority: 41
    match:
      - text: Artifact storage quota has been hit
    examples:
      match:
        - 'Error: Failed to CreateArtifact: Artifact storage quota has been hit. Unable to upload any new artifacts.'
      no_match:
        - Artifact wheels has been successfully uploaded!

  - id: toolchain-setup-failed
    category: config
    title: The set-up step cannot find its version or lock file
    advice: Ask for a version that exists for this runner, and point the cache option at the project's lock file.
    priority: 35
    match:
      - regex: "Unable to find (?:Node|Go|Java|Python|Ruby) version '"
      - text: Could not find satisfied version for SemVer
      - text: Dependencies lock file is not found
      - text: Some specified paths were not resolved, unable to cache
      - text: No pnpm version is specified
      - text: Multiple versions of pnpm specified
      - text: Could not find Xcode version that satisfied
      - regex: 'No file in \S+ matched to \['
      - regex: 'Error: Unknown version \S+ for \w+ on'
      - regex: 'version file at: \S+ does(?: not|n''t) exist'
      - regex: 'rbenv: version [`''][^'']+'' is not installed'
      - text: Could not locate Gemfile
      - text: There was an error parsing `Gemfile`
      - text: No version is set for command
      - text: No preset version installed for command
      - regex: 'N/A: version "[^"]+" is not yet installed'
      - text: Cache folder path is retrieved for
      - text: No supported distribution was found for input
    unless:
      - regex: '\bWARN(?:ING)?\b|\b[Ww]arning[:\]]'
    examples:
      match:
        - "Error: Unable to find Node version '99' for platform linux and architecture x64."
      no_match:
        - Found in cache @ /opt/hostedtoolcache/node/20.11.0/x64
