# Jenkins agents, Pipeline scripts and plugins.
version: 1
rules:
  - id: jenkins-agent-lost
    category: infrastructure
    title: The Jenkins agent went away during the build
    advice: Re-run. If it happens at the same place again, check whether the job exhausts the agent's memory or disk.
    priority: 44
    transient: true
    match:
      - regex: 'hudson\.remoting\.(?:ChannelClosedException|RequestAbortedException)'
      - regex: '(?:AgentOfflineException|RemovedNodeListener|ExecutorStepExecution\$(?:RemovedNode|QueueTaskCancelled))'
      - regex: '(?:Agent|Slave) went offline during the build'
      - text: Unexpected termination of the channel
      - text: was deleted; cancelling node body
      - text: Agent was removed
      - text: 'FATAL: Unable to delete script file'
      - text: to send interrupt signal to process
      - text: assuming it is not going to
      - text: Timeout waiting for agent to come back
      - text: 'Connection was broken: java.'
      - text: The channel is closing down or has closed down
      - text: hudson.remoting.Channel$OrderlyShutdown
      - text: is offline; cannot locate
      - text: Unable to create live FilePath for
      - sequence:
          - text: 'FATAL: command execution failed'
          - regex: 'java\.(?:nio\.channels\.ClosedChannelException|io\.EOFException)'
        within: 2
      - regex: 'ERROR: Step .* failed: no workspace for'
      - regex: "Backing channel (?:'.*' )?is disconnected"
      - regex: 'Ping started at \d+ hasn''t completed'
      - regex: '(?:FATAL|ERROR|Cannot contact \S+): .*java\.nio\.channels\.ClosedChannelException'
      - sequence:
          - text: hudson.remoting.
          - regex: '^(?:Caused(?: by)?: )?java\.nio\.channels\.ClosedChannelException'
        within: 30
      - text: Issue with creating launcher for agent
      - text: 'ERROR: Connection terminated'
      - regex: '(?:FATAL|hudson|Jenkins).*channel is already closed'
      - text: 'ERROR: missing workspace '
      - regex: 'Container \[?jnlp\]? (?:was )?terminated'
      - text: 'was marked offline: '
      - text: no longer a configured node for
      - text: Pod has terminated containers
    examples:
      match:
        - 'hudson.remoting.ChannelClosedException: Channel "unknown": Remote call on linux-7 failed.'
        - Agent went offline during the build
        - |
          FATAL: command execution failed
          java.nio.channels.ClosedChannelException
      no_match:
        - Agent linux-7 is provisioned from template default
        - 'Cannot contact linux-7: java.lang.InterruptedException'

  - id: jenkins-remote-call-failed
    category: infrastructure
    title: A call from Jenkins to its agent failed
    advice: Re-run. If it happens again, check the agent's connection, and that its Java version fits the controller's.
    priority: 19
    transient: true
    match:
      - regex: 'Remote call (?:on|to) .+ failed'
      - text: remote file operation failed
      - text: Failed to deserialize response to UserRequest
      - text: hudson.remoting.RemotingSystemException
      - text: seems to be removed or offline
      - regex: 'Cannot contact \S+: (?:java|hudson)\.'
      - text: 'IOException: Pipe not connected'
      - regex: 'IOException: .*nterrupted while waiting for websocket connection'
      - text: Failed to execute shell script inside container
      - text: Pipe is already closed
      - text: hudson.remoting.DiagnosedStreamCorruptionException
      - text: Unexpected EOF while receiving the data from the channel
      - text: The server rejected the connection
      - regex: 'Could not initialize class (?:hudson|jenkins)\.'
      - text: 'ERROR: Node is being removed'
      - text: hudson.model.Computer$TerminationRequest
      - text: Protocol stack cannot write data anymore
      - text: Unexpected error in launching an agent
      - text: Agent failed to connect, even though the launcher
      - text: Could not determine exact tip revision of
    examples:
      match:
        - 'java.io.IOException: Remote call on linux-7 failed'
        - 'java.io.IOException: Pipe not connected'
      no_match:
        - Building remotely on linux-7 in workspace /work/shop

  - id: jenkins-step-lost
    category: infrastructure
    title: Jenkins lost track of a shell step
    advice: The step's process never started or was killed. Re-run; if it happens again, check that the container has `sh`, stays running and can write to the workspace.
    priority: 42
    transient: true
    match:
      - text: process apparently never started in
      - text: wrapper script does not seem to be touching the log file
      - text: script returned exit code -1
      - text: script returned exit code -2
      - text: Failed to start websocket connection
      - text: Timed out waiting for websocket connection
      - text: Process exited immediately after creation
      - text: container started but didn't run the expected command
      - regex: '@tmp/durable-\w+/jenkins-(?:log|result)\.txt\S*: (?:nonexistent directory|Directory nonexistent|No such file)'
    unless:
      - regex: 'exit code -\d\d'
    examples:
      match:
        - wrapper script does not seem to be touching the log file in /work/shop@tmp/durable-0a1b2c3d
      no_match:
        - script returned exit code -1073741819

  - id: jenkins-no-agent
    category: infrastructure
    title: No Jenkins agent could take the job
    advice: Check the label's spelling, and that an agent with it is online or can be started.
    priority: 20
    transient: true
    match:
      - text: There are no nodes with the label
      - text: 'ERROR: Failed to launch '
      - text: Queue task was cancelled
      - text: Agent is not connected after
      - text: Unable to create pod
      - regex: 'All nodes of label .* are offline'
      - regex: "doesn.t have label [‘']"
      - text: Error in provisioning; agent=
      - text: 'ConnectionRefusalException: '
      - text: KubernetesClientTimeoutException
      - regex: "^[‘'][^’']+[’'] is offline$"
    unless:
      - regex: '^Running on \S+ in |^Building remotely on '
        within: 12
    examples:
      match:
        - There are no nodes with the label ‘gpu-large’
      no_match:
        - Still waiting to schedule task

  - id: jenkins-restarted
    category: infrastructure
    title: Jenkins restarted during the build
    advice: Re-run the build.
    priority: 38
    transient: true
    match:
      - text: SynchronousResumeNotSupportedException
      - text: Resume after a restart not supported
      - text: Failed to load build state
      - text: Cannot resume build because
      - text: FlowNode was not found in storage
    examples:
      match:
        - 'org.jenkinsci.plugins.workflow.steps.SynchronousResumeNotSupportedException: Resume after a restart not supported'
      no_match:
        - Resuming build at Tue Mar 04 10:12:01 UTC 2031 after Jenkins restart

  - id: jenkins-timeout
    category: timeout
    title: The build ran past its time limit
    advice: See what it was doing last. Fix the hang, or raise the limit if the work is only slow.
    priority: 41
    match:
      - text: Timeout has been exceeded
      - text: Cancelling nested steps due to timeout
      - text: Build timed out (after
      - text: TimeoutStepExecution$ExceededTimeout
    examples:
      match:
        - Build timed out (after 90 minutes). Marking the build as aborted.
      no_match:
        - Timeout set to expire in 1 hr 30 min

  - id: jenkins-checkout-timeout
    category: infrastructure
    title: The checkout ran past Jenkins' time limit
    advice: Re-run. If it happens again, raise the git plugin's time-out, or use a shallow clone or a reference repository.
    priority: 38
    transient: true
    match:
      - regex: 'ERROR: Timeout after \d+ minutes'
    examples:
      match:
        - 'ERROR: Timeout after 20 minutes'
      no_match:
        - ' > git fetch --tags origin # timeout=20'

  - id: jenkins-checkout-failed
    category: infrastructure
    title: Jenkins could not check out the code
    advice: Look at git's own message nearby, and check the URL, the credentials and the workspace.
    priority: 9
    match:
      - regex: 'ERROR: Error (?:cloning|fetching) remote repo'
      - text: Maximum checkout retry attempts reached
      - text: 'GitException: Could not checkout'
      - text: 'ERROR: Checkout failed'
      - regex: 'GitException: Command "git \w+.*" returned status code'
      - regex: '\bhudson\.plugins\.git\.GitException: (?:Could not init|Failed to (?:fetch|connect|delete)|Error performing)'
    examples:
      match:
        - "ERROR: Error fetching remote repo 'upstream'"
      no_match:
        - Cloning the remote Git repository

  - id: jenkins-workspace-failed
    category: infrastructure
    title: Jenkins could not clean or create the workspace
    advice: Files there are locked or belong to another user, often root from a container. Remove them on the agent, and run containers as the agent's user.
    priority: 31
    transient: true
    match:
      - text: Failed to delete workspace
      - text: Cannot delete workspace
      - text: Failed to clean the workspace
      - text: 'IOException: Failed to mkdirs'
      - text: Unable to produce a script file
      - regex: 'Unable to delete ''.*''\. Tried \d+ time'
      - regex: 'IOException: Failed to write to \S*(?:jenkins|remoting)'
      - text: should be fully accessible to the remoting executable
      - text: 'IOException: Failed to create a temp'
      - text: 'CompositeIOException: Unable to delete'
    examples:
      match:
        - "java.io.IOException: Unable to delete '/work/shop'. Tried 3 times (of a maximum of 3) waiting 0.1 sec between attempts."
      no_match:
        - '[WS-CLEANUP] Deleting project workspace...'

  - id: jenkins-aborted
    category: infrastructure
    title: The build was aborted
    advice: A person or a newer build stopped it. Start it again if its result is still needed.
    priority: 12
    match:
      - regex: '^Aborted by \S'
      - regex: '^Build was aborted'
      - regex: '^Superseded by \S'
      - regex: 'FlowInterruptedException$'
    examples:
      match:
        - Aborted by admin
      no_match:
        - 'Aborted transactions: 0'

  - id: jenkins-script-not-approved
    category: config
    title: The Pipeline calls something that is not approved
    advice: Use a Pipeline step or a shared library instead, or ask a Jenkins administrator to approve the signature.
    priority: 44
    match:
      - text: Scripts not permitted to use
      - text: 'RejectedAccessException: '
      - text: script not yet approved for use
    examples:
      match:
        - Scripts not permitted to use staticMethod java.lang.System getenv.
      no_match:
        - Obtained Jenkinsfile from 1a2b3c4

  - id: jenkins-unknown-step
    category: config
    title: Unknown Pipeline step `{{step}}`
    advice: Check the step's spelling and place, and that the plugin or shared library that defines it is installed.
    priority: 45
    match:
      - regex: "No such DSL method '(?P<step>[^']+)'"
      - regex: 'Invalid (?:agent|option|tool|parameter|trigger) type "(?P<step>[^"]+)"'
    examples:
      match:
        - "java.lang.NoSuchMethodError: No such DSL method 'sshagent' found among steps [archive, bat, build]"
      no_match:
        - '[Pipeline] sshagent'

  - id: jenkins-script-syntax
    category: config
    title: The Jenkinsfile does not compile
    advice: Fix the line that the message names. Jenkins' Pipeline linter checks the file without a build.
    priority: 41
    match:
      - regex: '\b(?:WorkflowScript|Jenkinsfile): -?\d+: \S'
      - text: 'General error during class generation: Method too large'
      - text: Method code too large!
      - text: 'MultipleCompilationErrorsException: startup failed'
    examples:
      match:
        - 'WorkflowScript: 14: Expected a stage @ line 14, column 9.'
      no_match:
        - at WorkflowScript.run(WorkflowScript:14)

  - id: jenkins-script-error
    category: config
    title: The Pipeline script failed (`{{name}}`)
    advice: Check the variable, method or step at the `WorkflowScript` line in the stack trace, and that it runs inside a `node` where it needs one.
    priority: 36
    match:
      - regex: 'MissingPropertyException: No such property: (?P<name>\w+)'
      - regex: 'MissingMethodException: No signature of method: (?:static )?(?P<name>[\w.$]*\w)'
      - regex: 'Cannot (?:invoke method|get property) ''?(?P<name>\w+)(?:''|\(\)) on null object'
      - regex: 'Required context class (?P<name>[\w.]+) is missing'
      - sequence:
          - text: '[Pipeline] '
          - regex: 'NotSerializableException: (?P<name>[\w.$]+)'
        within: 30
      - text: step that requires a node context while
      - regex: 'IllegalArgumentException: (?:Expected named arguments but got|Could not instantiate )'
      - regex: 'NotSerializableException: (?P<name>(?:groovy|hudson|org\.jenkinsci|java\.util\.regex)\.[\w.$]+)'
      - regex: '\b(?P<name>GroovyCastException|GroovyRuntimeException|CpsCompilationErrorsException|CpsCallableInvocation)\b'
      - regex: 'ClassCastException: .* expects .* but received '
      - text: Expected a closure or failFast
      - text: Only one pipeline { ... } block
      - text: on a CPS-transformed closure
      - text: is only available when using “Multibranch
      - regex: 'No such (?:field|static method|constructor) found: (?:field|staticMethod|new) (?P<name>[\w.$]+)'
      - regex: 'unclassified (?:field|method|staticMethod|new) (?P<name>[\w.$]+)'
      - text: groovy.lang.MissingFieldException
      - text: step must be called with a body
      - text: 'IllegalArgumentException: One or more variables have some issues'
      - text: Excessively nested closures/functions
    examples:
      match:
        - 'groovy.lang.MissingPropertyException: No such property: BRANCH for class: groovy.lang.Binding'
        - 'No such field found: field java.lang.String name'
      no_match:
        - '[Pipeline] properties'

  - id: jenkins-setup-missing
    category: config
    title: Jenkins lacks a library, tool or job that the Pipeline names
    advice: Correct the name or version in the Jenkinsfile, or have it defined in Jenkins.
    priority: 38
    match:
      - text: Could not find any definition of libraries
      - text: does not have an install of
      - text: 'No item named '
      - text: No such saved stash
      - text: Unable to find project for artifact copy
      - regex: 'No version \S+ found for library'
      - regex: 'ERROR: No \S+ named .+ found'
      - regex: 'ERROR: (?:(?:\S+/)?Jenkinsfile not found|Unable to find \S*Jenkinsfile|No flow definition)'
      - regex: 'No tool named \S+ found'
      - text: expected to contain at least one of src or vars directories
      - text: No such library resource
      - text: No version specified for library
      - text: SonarQube installation defined in this job
      - text: not able to provide the file
      - text: Unable to find a build for artifact copy
      - regex: 'container \[?[\w-]+\]? (?:does not exist|not found) in pod'
      - text: 'Cloud does not exist: '
      - text: No Kubernetes cloud was found
      - text: Couldn't find any executable in "
      - text: Waiting for non-job items is not supported
    examples:
      match:
        - 'ERROR: Could not find any definition of libraries [ci-tools]'
      no_match:
        - Loading library ci-tools@main

  - id: jenkins-credentials-missing
    category: auth
    title: Missing Jenkins credential `{{id}}`
    advice: Correct the credential's id, or add it in a scope that this job can see.
    priority: 42
    match:
      - regex: "Could not find credentials entry with ID '(?P<id>[^']+)'"
      - regex: 'Could not find credentials matching (?P<id>\S+)'
      - regex: "Credentials '(?P<id>[^']+)' is of type"
      - text: CredentialNotFoundException
      - text: '[ssh-agent] Could not find specified credentials'
      - text: 'AbortException: No credentials found'
      - text: 'CredentialsUnavailableException: '
    examples:
      match:
        - "ERROR: Could not find credentials entry with ID 'deploy-key'"
      no_match:
        - using credential deploy-key

  - id: jenkins-reports-missing
    category: config
    title: Jenkins found no reports or artifacts
    advice: The step that makes them probably failed or never ran. If it did run, correct the file pattern.
    priority: 9
    match:
      - text: No test report files were found
      - text: No artifacts found that match the file pattern
      - text: None of the test reports contained any result
      - text: Test reports were found but none of them are new
      - text: No files included in stash
    examples:
      match:
        - 'ERROR: No test report files were found. Configuration error?'
      no_match:
        - Recording test results

  - id: jenkins-pipeline-exception
    category: config
    title: The Pipeline script threw an exception
    advice: 'Look for `WorkflowScript` or a shared library in its stack trace: that is the line of the script to fix.'
    priority: 13
    match:
      - sequence:
          - text: End of Pipeline
          - regex: '^java\.lang\.(?:NullPointer|IllegalArgument|ClassCast|UnsupportedOperation|NumberFormat)Exception\b'
        within: 4
    examples:
      match:
        - |
          [Pipeline] End of Pipeline
          java.lang.IllegalArgumentException: No stage named deploy
      no_match:
        - 'java.lang.IllegalArgumentException: No stage named deploy'
