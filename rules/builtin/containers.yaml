# Docker, Kubernetes and their registries.
version: 1
rules:
  - id: docker-daemon-unreachable
    category: infrastructure
    title: The Docker daemon cannot be reached
    advice: Check that Docker runs on the agent, and that the job's container has its socket or `DOCKER_HOST`.
    priority: 43
    match:
      - text: Cannot connect to the Docker daemon
      - text: Couldn't connect to Docker daemon
      - text: failed to connect to the docker API
      - text: Could not find a valid Docker environment
      - text: Could not find a working container runtime
      - text: Error while fetching server API version
      - text: docker daemon is not running
      - text: Cannot connect to Podman
      - text: rootless Docker not found
      - regex: 'error during connect: (?:Get|Post|Head|This error|[Ii]n the default)'
      - regex: 'docker\.sock: connect: (?:no such file|connection refused)'
      - text: Is the docker daemon running?
      - text: Docker Desktop is unable to start
      - text: Previous attempts to find a Docker environment failed
    examples:
      match:
        - Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?
      no_match:
        - Sending build context to Docker daemon  2.048kB

  - id: docker-socket-denied
    category: auth
    title: The job may not use the Docker socket
    advice: Add the agent's user to the group that owns the socket, and restart the agent.
    priority: 44
    match:
      - text: 'docker.sock: connect: permission denied'
      - regex: 'denied while trying to connect to (?:the )?[Dd]ocker'
    examples:
      match:
        - permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock
      no_match:
        - Mounting /var/run/docker.sock

  - id: docker-api-mismatch
    category: infrastructure
    title: The Docker client and daemon versions do not fit
    advice: Upgrade the client or library (Testcontainers, for one), or set the API version that it uses.
    priority: 44
    match:
      - regex: 'client version [\d.]+ is too (?:old|new)'
      - text: client is newer than server
    examples:
      match:
        - 'Error response from daemon: client version 1.24 is too old. Minimum supported API version is 1.44'
      no_match:
        - 'API version: 1.44 (minimum version 1.24)'

  - id: docker-rate-limited
    category: service
    title: The image registry's pull limit was reached
    advice: Log in to the registry before pulling, or pull through a mirror. A later re-run may pass.
    priority: 46
    transient: true
    match:
      - text: 'toomanyrequests: '
      - text: pull rate limit
    examples:
      match:
        - 'toomanyrequests: You have reached your unauthenticated pull rate limit.'
      no_match:
        - 'ratelimit-remaining: 76;w=21600'

  - id: docker-image-not-found
    category: dependency
    title: Image `{{image}}` not found
    advice: Check the image's name and tag, and that it was published for this platform.
    priority: 39
    match:
      - regex: 'manifest for (?P<image>\S+) not found'
      - regex: 'failed to resolve (?:source metadata for|reference) "?(?P<image>[^\s"]+?)"?: .*not found'
      - regex: 'No such image: (?P<image>\S+)'
      - regex: 'failed to solve: (?P<image>\S+): not found'
      - text: manifest unknown
      - text: no matching manifest for
      - text: no match for platform in manifest
      - text: An image does not exist locally with the tag
      - regex: 'name unknown: (?:The )?repository'
      - regex: 'Error: image (?P<image>\S+) not found'
      - regex: 'Tag \S+ not found in repository (?P<image>\S+)'
      - text: 'MANIFEST_UNKNOWN: '
      - text: ': image not known'
      - text: did not resolve to an alias and no unqualified-search
    unless:
      - *retrying
    examples:
      match:
        - 'Error response from daemon: manifest for acme/shop:9.9 not found: manifest unknown'
      no_match:
        - Unable to find image 'acme/shop:1.2' locally

  - id: docker-registry-denied
    category: auth
    title: The image registry refused access
    advice: Check the image's name, and log in with an account that may pull or push it. Jobs for forks usually get no secrets.
    priority: 40
    match:
      - text: pull access denied
      - text: requested access to the resource is denied
      - text: 'unauthorized: authentication required'
      - text: 'unauthorized: incorrect username or password'
      - text: no basic auth credentials
      - text: 'denied: permission_denied'
      - text: Your authorization token has expired
      - text: 'insufficient_scope: authorization failed'
      - text: Username and password required
      - text: unauthorized to access repository
      - text: error getting credentials - err
      - regex: '(?:from daemon|"|failed to push \S+): (?:denied|unauthorized)\b'
      - text: Cannot perform an interactive login from a non TTY
      - text: Must provide --username with --password-stdin
      - regex: '\bdenied: (?:Permission|Unauthenticated|User:|access forbidden|Your authorization|denied)'
      - text: 'unauthorized: access to the requested resource is not authorized'
      - regex: 'failed to fetch (?:oauth|anonymous) token: .*\b40[13]\b'
      - regex: '(?:Error: |\[error\])(?:Password|Username) required'
      - text: access token has insufficient scopes
    examples:
      match:
        - 'denied: requested access to the resource is denied'
      no_match:
        - Login Succeeded

  - id: docker-registry-failed
    category: service
    title: The image registry failed a transfer
    advice: Re-run the job. If it fails again, check the registry's status and its storage.
    priority: 27
    transient: true
    match:
      - regex: '(?:^|: )(?:unknown blob|blob upload unknown|blob upload invalid|blob unknown to registry)\b'
      - regex: 'error parsing HTTP (?:408|5\d\d) response body'
      - text: filesystem layer verification failed for digest
      - text: manifest blob unknown
    examples:
      match:
        - blob upload unknown
      no_match:
        - '1630e5123c37: Layer already exists'

  - id: dockerfile-invalid
    category: config
    title: The Dockerfile, image name or build option is not valid
    advice: Fix the instruction or the name shown. An empty variable in a tag is a common reason, and names must be in lower case.
    priority: 38
    match:
      - text: dockerfile parse error
      - text: failed to read dockerfile
      - text: Cannot locate specified Dockerfile
      - text: 'unable to prepare context: '
      - text: invalid reference format
      - text: option requires BuildKit
      - regex: 'target stage "?[\w.-]+"? could not be found'
      - regex: 'base name \(.*\) should not be blank'
      - text: tag is needed when pushing to registry
      - text: can't push tagged ref by digest
      - text: is not supported for the docker driver
      - text: requires exactly 1 argument
      - text: repository name must be lowercase
      - text: the Dockerfile cannot be empty
      - text: No build stage in current context
      - text: circular dependency detected on stage
      - text: failed to parse stage name
      - text: ': unknown instruction: '
      - text: cannot copy to non-directory
      - text: When using COPY with more than one source file
      - text: does not currently support exporting manifest lists
      - regex: 'failed to solve: (?:secret \S+ not found|failed to parse platform)'
      - regex: 'ERROR: (?:no builder "[^"]+" found|invalid tag |existing instance for )'
    examples:
      match:
        - 'ERROR: failed to solve: dockerfile parse error on line 7: unknown instruction: RUNN'
      no_match:
        - '#1 [internal] load build definition from Dockerfile'

  - id: docker-run-invalid
    category: config
    title: A mount, user or option of the container is not valid
    advice: Correct the option that the message names. A path to mount must exist on the Docker host.
    priority: 36
    match:
      - text: invalid mount config for type
      - text: invalid volume specification
      - text: bind source path does not exist
      - text: Duplicate mount point
      - text: Are you trying to mount a directory onto a file
      - text: no matching entries in passwd file
      - text: 'Mounts denied: '
      - text: Invalid container name (
      - text: cannot be used on this platform
    examples:
      match:
        - 'docker: Error response from daemon: invalid mount config for type "bind": bind source path does not exist: /data.'
      no_match:
        - docker run --mount type=bind,source=/data,target=/data app

  - id: docker-copy-source-missing
    category: config
    title: A file to copy is not in the build context
    advice: Check the path in `COPY`, the build context and `.dockerignore`, and that an earlier step makes the file.
    priority: 39
    match:
      - regex: 'failed to (?:compute cache key|calculate checksum).*(?:not found|no such file)'
      - regex: '(?:COPY|ADD) failed: (?:file not found|stat |no source files|[Ff]orbidden path)'
    examples:
      match:
        - 'ERROR: failed to solve: failed to compute cache key: "/dist": not found'
      no_match:
        - '#7 [3/5] COPY dist /app'

  - id: compose-file-invalid
    category: config
    title: The Compose file is not valid
    advice: Fix the key or service that the message names; `docker compose config` checks the file.
    priority: 33
    match:
      - text: 'no configuration file provided: not found'
      - text: invalid compose project
      - text: Can't find a suitable configuration file
      - text: declared as external, but could not be found
      - regex: "The Compose file '.*' is invalid"
      - regex: 'validating \S+\.ya?ml: '
      - regex: 'no such service: \w'
      - regex: 'depends on undefined service|refers to undefined (?:volume|network)'
      - text: has neither an image nor a build context
      - text: Invalid interpolation format
      - text: Unsupported config option for
      - regex: 'Version in "[^"]+" is unsupported'
      - regex: 'env file \S+ not found'
      - text: Couldn't find env file
    examples:
      match:
        - 'service "web" depends on undefined service "db": invalid compose project'
      no_match:
        - the attribute `version` is obsolete, it will be ignored

  - id: container-unhealthy
    category: service
    title: A service container did not become ready
    advice: Look in that container's log for why it stopped or stayed unhealthy.
    priority: 31
    match:
      - text: 'dependency failed to start: container'
      - text: Failed to initialize container
      - text: One or more containers failed to start
      - text: Container startup failed
      - text: Timed out waiting for container port to open
      - text: CrashLoopBackOff
      - regex: '[Cc]ontainer "?[\w.-]+"? is unhealthy'
    examples:
      match:
        - 'dependency failed to start: container shop-db-1 is unhealthy'
      no_match:
        - Container shop-db-1  Healthy

  - id: container-name-in-use
    category: infrastructure
    title: A container name or network is already taken
    advice: An earlier or parallel build left it. Remove it, and give each build's containers their own names.
    priority: 33
    transient: true
    match:
      - text: is already in use by container
      - text: non-overlapping IPv4 address pool
      - text: all predefined address pools have been fully subnetted
      - text: Pool overlaps with other one on this address space
    examples:
      match:
        - Conflict. The container name "/db" is already in use by container "1a2b3c".
      no_match:
        - Creating network "shop_default" with the default driver

  - id: container-runtime-failed
    category: infrastructure
    title: The container runtime failed
    advice: 'Check the rest of the message: the command and mounts must exist. If they do, re-run on another agent.'
    priority: 26
    match:
      - regex: 'OCI runtime (?:create|exec|start) failed'
      - text: failed to create shim task
      - text: failed to register layer
      - text: error creating overlay mount
      - text: failed to prepare extraction snapshot
      - text: driver failed programming external connectivity
      - text: Failed to create pod sandbox
      - text: 'error waiting for container: '
      - text: Failed to run image '
      - text: 'runc run failed: '
      - text: 'error reading from server: EOF'
      - text: layer does not exist
      - text: Failed to run top '
      - regex: 'content digest sha256:\w+: not found'
      - text: frontend grpc server closed unexpectedly
      - text: failed to mount /
      - text: cannot exec in a stopped
      - text: failed to create task for container
      - text: unable to apply cgroup configuration
      - text: tried to kill container, but did not receive an exit event
      - text: failed to create endpoint
      - text: failed to set up container networking
      - text: 'iptables failed: '
      - text: 'failed to export image: '
      - text: 'failed to solve: Unavailable'
      - text: 'failed to solve: Canceled: grpc'
      - text: no active session for
      - text: failed to dial gRPC
      - text: cannot set up namespace using
      - text: 'cannot clone: Operation not permitted'
      - text: potentially insufficient UIDs or GIDs available
      - text: The container operating system does not match the host
      - regex: 'hcsshim::\w+|hcs::(?:CreateComputeSystem|System::)'
      - regex: 'parent snapshot \S+ does not exist'
      - text: 'ERROR: failed to initialize builder'
      - text: 'failed to start daemon: '
    examples:
      match:
        - 'docker: Error response from daemon: failed to create task for container: OCI runtime create failed: unable to apply cgroup configuration'
      no_match:
        - 'Default Runtime: runc'

  - id: docker-daemon-error
    category: infrastructure
    title: Docker refused a request
    advice: The rest of the message says why. Check the image, container or option that it names.
    priority: 11
    match:
      - text: 'Error response from daemon: '
      - regex: 'Error: Docker (?:pull|create|start) fail(?:ed)? with exit code'
    unless:
      - regex: 'No such container|not found$|is not running'
    examples:
      match:
        - 'Error response from daemon: invalid mount config for type "bind"'
      no_match:
        - 'Error response from daemon: No such container: shop-db'

  - id: kubernetes-pod-evicted
    category: infrastructure
    title: The pod was evicted
    advice: Its node ran short of a resource or was taken away. Re-run, and make the pod's requests cover the memory and disk it uses.
    priority: 45
    transient: true
    match:
      - text: The node was low on resource
      - text: ephemeral local storage usage exceeds
      - text: exceeded its local ephemeral storage limit
      - text: terminated in response to imminent node shutdown
      - text: 'Pod was rejected: '
      - text: 'The node had condition: ['
      - regex: 'Usage of EmptyDir volume .* exceeds the limit'
      - regex: '(?:[Rr]eason|Status): "?Evicted\b'
      - regex: 'Reason: (?:Preempting|NodeLost|NodeShutdown)\b'
    examples:
      match:
        - 'Pod ci/build-x7k2 just failed (Reason: Evicted, Message: The node was low on resource: memory.)'
      no_match:
        - Evicted 12 entries from the cache

  - id: kubernetes-unschedulable
    category: infrastructure
    title: Kubernetes has no room for the pod
    advice: Check the pod's requests, selectors and tolerations against the cluster's nodes and quota.
    priority: 30
    transient: true
    match:
      - regex: '\b0/\d+ nodes are available: '
      - text: 'forbidden: exceeded quota'
      - text: pod didn't trigger scale-up
      - text: timed out waiting for pod to start
    examples:
      match:
        - '0/6 nodes are available: 6 Insufficient nvidia.com/gpu.'
      no_match:
        - 6/6 nodes are available

  - id: kubernetes-image-pull-failed
    category: infrastructure
    title: Kubernetes could not pull an image
    advice: Check the image's name and tag, the pull secret, and that the node can reach the registry.
    priority: 30
    match:
      - text: ImagePullBackOff
      - text: ErrImagePull
      - text: Back-off pulling image
      - text: Unable to pull Docker image
      - text: Unable to pull container image
    examples:
      match:
        - Container [build] waiting [ImagePullBackOff] Back-off pulling image "acme/ci:9"
      no_match:
        - 'imagePullPolicy: Always'

  - id: kubernetes-access-denied
    category: auth
    title: Kubernetes refused access
    advice: Check the job's kubeconfig, and that its service account has a role for this action.
    priority: 38
    match:
      - text: 'is forbidden: User '
      - text: You must be logged in to the server
      - text: the server has asked for the client to provide credentials
      - text: Error from server (Forbidden)
    unless:
      - regex: 'exceeded quota|admission webhook'
    examples:
      match:
        - 'Error from server (Forbidden): pods is forbidden: User "ci" cannot list resource "pods"'
      no_match:
        - serviceaccount/ci created

  - id: kubernetes-unreachable
    category: infrastructure
    title: The Kubernetes cluster cannot be reached
    advice: Check that the job has a kubeconfig and that the cluster is up.
    priority: 29
    match:
      - text: Kubernetes cluster unreachable
      - text: did you specify the right host or port?
      - text: 'etcdserver: request timed out'
      - text: 'etcdserver: leader changed'
      - text: 'ERROR: failed to create cluster'
      - text: error dialing backend
      - text: 'unable to upgrade connection: '
      - text: failed calling webhook "
    examples:
      match:
        - The connection to the server localhost:8080 was refused - did you specify the right host or port?
      no_match:
        - Kubernetes control plane is running

  - id: kubernetes-manifest-invalid
    category: config
    title: Kubernetes or Helm rejected a manifest
    advice: Fix the field or template that the message names, and check that the cluster has that API version.
    priority: 30
    match:
      - text: no matches for kind "
      - text: 'error validating data: '
      - text: 'strict decoding error: '
      - text: nil pointer evaluating interface
      - text: Error from server (Invalid)
      - text: 'Error: YAML parse error on'
      - text: values don't meet the specifications of the schema
      - text: Error from server (BadRequest)
      - regex: 'admission webhook "[^"]+" denied the request'
      - regex: '\bis invalid: (?:spec|metadata|data)[.:\[]'
      - text: field is immutable
      - text: exists and cannot be imported into the current release
      - text: cannot re-use a name that is still in use
      - text: Chart.yaml file is missing
      - regex: 'Error: (?:\w+ FAILED: )?(?:template: |parse error at \(|execution error at \()'
      - text: 'error: no objects passed to apply'
      - regex: 'error: (?:current-context is not set|no context exists with the name|context "[^"]+" does not exist)'
      - text: the server doesn't have a resource type
      - text: 'accumulating resources: accumulation err'
    examples:
      match:
        - 'error: resource mapping not found: no matches for kind "Ingress" in version "extensions/v1beta1"'
      no_match:
        - deployment.apps/shop configured
