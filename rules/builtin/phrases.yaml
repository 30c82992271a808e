# General phrases, for the tools that no other pack knows. Of equal priorities the earlier rule wins.
version: 1
rules:
  - id: memory-exhausted
    category: resource
    title: Memory ran short
    advice: Use less memory, for example with fewer parallel jobs or smaller batches, or run on a larger agent.
    priority: 19
    match:
      - regex: '(?i)\b(?:out[ -]of[ -](?:host |device |gpu |video |system |shared |heap )?memory|memory (?:is |was )?exhausted|vram exhausted)\b'
      - regex: '(?i)\b(?:exceed(?:ed|s) (?:the |its |available )?(?:\w+ )?memory|memory (?:limit|quota)(?: \S+)? (?:was |is )?(?:exceeded|reached))'
      - regex: '(?i)\b(?:not enough|insufficient|requires more) (?:\w+ ){0,2}(?:memory|v?ram)\b'
      - regex: '(?i)(?:failed to|unable to|could not|couldn''t|cannot|can''t) (?:re)?allocate\b.*(?:\d ?(?:bytes|[kmgt]i?b)\b|memory|buffer|tensor|array|heap|workspace)'
      - regex: 'std::bad_alloc\b'
      - regex: '(?i)\b(?:killed\b.{0,20}\boom|oom[ -]?kill(?:ed|er)|oom error)\b'
      - regex: 'RESOURCE_EXHAUSTED: .*(?:hbm|memory|alloc)'
      - text: No executable batch size found
      - text: greater than the maximum allowed buffer size
      - text: less than the minimum allocation of
      - regex: '(?:[CG]PU OutOfMemory|Cpu(?:SplitAnd)?RetryOOM|OUT_OF_(?:HOST_|DEVICE_)?MEMORY|ERROR_OUT_OF_RESOURCES|CL_OUT_OF_RESOURCES)\b'
      - regex: '\b(?:GPU|CUDA|[Dd]evice) OOM\b|exceeded \d+% memory budget|rmm::bad_alloc'
      - text: Make sure you have enough GPU RAM
      - regex: 'alloc of size \d+ failed'
      - regex: '(?i)(?:memory|buffer|device|array|heap) allocation\b.*\bfail'
      - regex: 'malloc failed|calloc failed|realloc failed'
    unless:
      - *not-fatal
      - regex: '(?i)not a failure|\[W\] |CUDACachingAllocator|cuda_(?:driver|executor)\.cc|OOMKilled"?[:=] ?false|\.OOMKilled|static TLS block|\w+Warning: '
      - regex: '^\S+ \S+: [IWE] \S+\] failed to alloc \d'
      - regex: '^checking |^\s*(?:[0-9a-f]{7,12}|[*-]) [A-Z]'
    examples:
      match:
        - 'GPUassert: out of memory kernel.cu 44'
        - 'ggml_vulkan: Device memory allocation of size 1073741824 failed.'
        - 'Code: 241. DB::Exception: Memory limit (total) exceeded: would use 9.31 GiB'
      no_match:
        - 'INFO Spiller: Device allocation of 1024 bytes failed, spilling'
        - 'Total memory: 16 GiB'

  - id: system-resource-exhausted
    category: resource
    title: The machine ran out of disk space, handles or processes
    advice: Free what the job leaves behind, run fewer things at once, or raise the agent's limits.
    priority: 18
    match:
      - regex: '(?:Error:|spawn|code:?) ''?(?:ENOSPC|EMFILE|ENFILE|ENOMEM|EDQUOT)\b'
      - regex: '(?:what\(\): +|Error: |\[Errno 11\] |os error 11.*)Resource temporarily unavailable'
      - text: spawn EAGAIN
      - text: No buffer space available
      - regex: '(?i)\b(?:disk (?:is )?full|out of disk|ran out of space|not enough (?:free |disk |storage )+space|insufficient (?:free |storage )+space|disk space is too low|no more space|storage (?:is )?full|file size limit exceeded)\b'
    unless:
      - *not-fatal
    examples:
      match:
        - "Error: EMFILE, open '/app/index.js'"
        - 'ERROR: write /var/tmp/layer: disk full'
      no_match:
        - 'Disk space: 14 GB free'

  - id: gpu-unusable
    category: infrastructure
    title: The GPU or its driver cannot be used
    advice: Check with `nvidia-smi` that the job runs on an agent with a working GPU, and that its container may use it.
    priority: 17
    match:
      - regex: 'NVML_ERROR_[A-Z]'
      - regex: 'cuda runtime error \((?:3|30|35|38|46|100|80\d|999)\)'
      - regex: 'NVRM: Xid|reason :GPU Hang|ERROR_DEVICE_LOST|ErrorDeviceLost|PLATFORM_NOT_FOUND_KHR|CL_DEVICE_NOT_FOUND|ERROR_INCOMPATIBLE_DRIVER'
      - text: 0 active drivers ([])
      - text: Module nvidia not found
      - text: does not match DSO version
      - text: 'nvidia-container-cli: '
      - regex: '(?:Error|Exception|ERROR|FATAL|error)\b.*\b(?i:(?:cuda|gpu|cuda device) (?:is )?(?:not available|unavailable|not found))'
      - regex: '(?:Error|Exception|ERROR|FATAL|error)\b.*\b(?i:no (?:cuda|gpu|nvidia|rocm|opencl|usable gpu|supported gpu|available gpu).{0,24}(?:found|available|detected))'
      - regex: '(?:Error|Exception|ERROR|FATAL|error)\b.*\b(?i:not able to use gpu|not find any gpu|not find a cuda|requires a gpu|no available gpu)'
      - regex: '\b(?:cuDeviceGet|cudaGetDevice|cudaSetDevice)\w*(?:\(\S*\))? (?:failed|returned)'
      - regex: 'THCudaCheck FAIL .*error=(?:3|30|35|38|46|100|80\d|999) :'
      - text: Possibly insufficient driver version
      - text: CUDA unavailable, invalid device
      - regex: '(?:CUDA|GPU|MPS|TPU|XLA)Accelerator`? can ?not run on your system'
      - text: 'But your machine only has: []'
      - text: Invalid CUDA 'device=
      - regex: 'RuntimeError: Unable to initialize backend ''(?:tpu|rocm|gpu)'''
      - text: The TPU is already in use
      - text: Unable to open /dev/kfd
      - regex: '/dev/(?:nvidia|kfd|dri)\S* (?:[Nn]o such file|No such device)'
      - text: Cannot access accelerator device when none is available
      - text: CUDA is required but not available
      - text: failed to discover GPU vendor from CDI
      - text: the launch timed out and was terminated
      - text: 'CUDA error: unrecognized error code'
      - text: cannot start without GPU
      - regex: 'NVMLError_\w'
    unless:
      - regex: '\b(?:INFO|WARN)|\w+Warning: |(?i:falling back|\bskipp)|^\s*(?:raise|assert|if) '
      - regex: '\b[WI] (?:tensorflow|external)/|\bE (?:tensorflow|external)/.*cuda_(?:diagnostics|driver|platform)'
    examples:
      match:
        - 'AssertionError: CUDA is not available'
        - 'RuntimeError: No GPU found. A GPU is needed for quantization.'
        - 'THCudaCheck FAIL file=THCGeneral.cpp line=50 error=100 : no device'
      no_match:
        - No GPU found, so the tests run on the CPU

  - id: host-lookup-failed
    category: network
    title: A host name could not be looked up
    advice: Check the host name, and that the agent's DNS works.
    priority: 16
    match:
      - regex: '(?i)(?:error|fail|exception|cannot|unable).*\b(?:getaddrinfo|gethostbyname|gaierror|nxdomain|servfail|unknown host|no such host|dns (?:query|request|server|name|problem|timeout))\b'
      - regex: '\b(?:getaddrinfo|gethostbyname)\b.*(?i:error|fail)'
      - regex: '(?i)\b(?:host|hostname|domain)\b.{0,60}(?:could not|cannot|can''t) be resolved'
      - regex: 'SocketException\b.*No such device or address'
      - regex: ':53: (?:i/o timeout|read: connection refused)'
      - text: The DNS response does not contain
    unless:
      - *not-fatal
      - regex: 'sudo: '
    examples:
      match:
        - 'java.io.IOException: Unknown host: repo.example.com'
        - 'Error: getaddrinfo ENOENT'
      no_match:
        - checking for getaddrinfo... yes

  - id: library-not-found
    category: dependency
    title: A module, package or library was not found
    advice: Add it to the project's dependencies or to the CI image, and check the spelling of its name.
    priority: 13
    match:
      - regex: '\blib[\w+.-]+\.(?:so|dylib)\b.{0,30} not (?:be )?found'
      - regex: '\.(?:dll|DLL)[''"]? (?:was not found|is missing)'
      - regex: '^Package \S+ \(\S+\) not found\.'
      - regex: 'Error: Failed to import \w[\w.]* because'
      - regex: '\(module [\w.]+ is not available\)'
      - regex: 'ValueError: Namespace \w+ not available'
      - text: cannot find module for path
      - text: 'no such file to load -- '
      - text: No suitable driver found for
      - text: no valid module file was found
      - text: Couldn't find a tree builder with the features
      - text: but missing in charts/ directory
      - regex: '(?:rror|RROR|xception|atal|ATAL)\b.*(?i:(?:not|n''t|unable to|failed to) (?:find|locate|load) (?:the |a |any )?(?:\S+ )?(?:module|package|library|libraries|gem|crate|plugin|assembly|dependency|header)\b)'
      - regex: '(?:rror|RROR|xception|atal|ATAL)\b.*(?i:(?:not|n''t|unable to|failed to) (?:import|resolve) (?:the )?(?:module|package|plugin|dependenc))'
      - regex: '(?:rror|RROR|xception|atal|ATAL)\b.*\b(?i:(?:module|package|library|plugin|assembly|dependency|header)(?: \S+){0,3}?(?: not found| not available| not be found| not loaded))\b'
      - regex: '(?:rror|RROR|xception|atal|ATAL)\b.*(?:(?:is|are) not installed|(?:to|must|should) be installed|[Pp]lease install|you need to install|pip install \w)'
      - regex: '(?i)(?:not|n''t|unable to|failed to) (?:find|locate|load) .{0,30}\w\.(?:dll|dylib|so)\b'
      - text: Ninja is required to load
      - regex: 'Error: Resource \S+ not found'
      - regex: '\b(?:[Pp]lugin|[Mm]odule|[Ll]ibrary) \S+ could not be loaded'
      - regex: 'Error: Can.t open module file'
      - regex: '^ImportError while (?:loading conftest|importing test module)'
      - regex: '(?:rror|RROR|xception|atal|ATAL)\b.*\b(?i:(?:missing|unknown|unbound) (?:module|package|librar|plugin)|missing (?:required )?dependenc|no such module|(?:modules|module\(s\)|packages|libraries) are missing|n''t find modules)'
      - text: Encountered missing or private dependencies
    unless:
      - *not-fatal
      - regex: 'modinfo: '
    examples:
      match:
        - 'Error: Library "lwt" not found.'
        - 'RuntimeError: Form data requires "python-multipart" to be installed.'
        - The code execution cannot proceed because VCRUNTIME140.dll was not found.
      no_match:
        - 'Error: could not load the plugin cache, continuing without it'
        - Looking for library m - not found

  - id: versions-incompatible
    category: dependency
    title: A dependency's version does not fit
    advice: Pin versions that fit together, or update the dependency that the message names.
    priority: 12
    match:
      - regex: '(?i)\b(?:(?:dependency|version|package) conflicts?|conflicting (?:dependencies|requirements|requests|versions)|incompatible (?:packages|versions?|dependenc\w+)|unsatisfiable|unmet (?:peer )?dependenc\w+|dependency resolution (?:failed|error))\b.*(?:[:!.]|$)'
      - regex: 'is installed but \S+ is required by'
      - regex: '^\s+Requires: \S+\.so\b'
      - text: none of the providers can be installed
      - text: 'has inconsistent version: '
      - text: NoPackagesFoundError
      - text: ResolutionFailure
      - regex: '(?:rror|RROR|xception)\b.*(?i:version\b.{0,60}\b(?:is too old|is too new|is incompatible|is not compatible|not yet supported|or (?:higher|later|newer) is required))'
      - regex: '(?:rror|RROR|xception)\b.* requires \S+ ?(?:>=|==) ?\d'
      - regex: '\b(?:PluginValidationError|VersionConflict|IncompatibleVersionError|UnsupportedVersionError|DependencyError|DependencyException): '
      - regex: '(?:rror|RROR|xception)\b.*(?i:\b(?:please (?:upgrade|downgrade|update) (?:to|your)|(?:is|are) (?:not compatible|incompatible) with (?:\S+ ){0,3}v?\d+\.\d|requires? (?:at least )?version \d|minimum (?:required |supported )?version|version mismatch))'
    unless:
      - *not-fatal
      - regex: '(?i)\b(?:no|checking|resolving|solving) (?:for )?(?:dependency|version|package|conflict)|UNMET'
      - regex: 'following packages will be'
    examples:
      match:
        - "error: urllib3 2.0.4 is installed but urllib3<1.27 is required by {'botocore'}"
        - 'RuntimeError: Your installed version of sqlite3 is too old.'
        - 'RuntimeError: acme 1.2 is not compatible with numpy 2.0'
      no_match:
        - No dependency conflicts were found.
        - 'The following packages will be DOWNGRADED due to dependency conflicts:'

  - id: process-died
    category: crash
    title: A process died
    advice: Look at the lines before it, and run the command locally under a debugger or with core dumps on.
    priority: 12
    match:
      - regex: '\b(?:SIGSEGV|SIGABRT|SIGBUS|SIGILL|SIGFPE)\b.{0,30}(?:received|occurred|\(@|at pc)'
      - regex: '(?i:signal|died|killed|terminated|crashed|exited|caught|received)\b.{0,30}\b(?:SIGSEGV|SIGABRT|SIGBUS|SIGILL|SIGFPE)\b'
      - regex: '\b\d+ (?:Aborted|Bus error|Illegal instruction|Floating point exception)\s\s'
      - regex: '(?i)\b(?:segmentation (?:fault|violation)|segfault(?:ed| at| in)|access violation|abort trap|kernel panic)\b'
      - regex: '(?i)\b(?:process|worker|server|daemon|kernel|runner|child|program|application)(?: \S+)? (?:has )?(?:crashed|died unexpectedly|(?:terminated|exited|quit) (?:unexpectedly|abnormally))'
      - regex: 'exit (?:code|status):? (?:-10737\d{5}|32212\d{5}|0x[cC]0000)'
      - regex: '^LLVM ERROR: '
      - regex: '(?:process|worker) has died|\bCRASHED \(Signal'
      - text: ', core dumped'
      - regex: '\bunexpected fatal signal (?:4|6|7|8|11)\b'
    unless:
      - *not-fatal
      - regex: '(?i)\b(?:fix|test|handler|avoid|prevent)'
    examples:
      match:
        - './run.sh: line 3: 1234 Aborted                 python train.py'
        - 'RuntimeError: Engine process died unexpectedly'
      no_match:
        - Installing a handler for a segmentation fault

  - id: agent-failed
    category: infrastructure
    title: The CI system or its agent failed
    advice: The pull request is probably not at fault. Re-run the job, and tell whoever runs CI if it happens again.
    priority: 12
    match:
      - regex: '^(?:FATAL: |Caused: |Also: +)(?:java\.(?:io|nio)\.|hudson\.remoting\.|command execution failed)'
      - regex: '^(?:hudson\.remoting\.[\w$]+|io\.fabric8\.kubernetes\.client\.\w+|java\.lang\.InterruptedException$)'
      - regex: '(?i)(?:failed to|unable to|could not|error (?:in|while)|error occurred while) (?:launch|provision|start|schedul)\w* (?:an? |the )?(?:agent|slave|runner|pod|instance|machine|resources|vm)\b'
      - regex: 'IOException: (?:Failed to (?:kill|rm|run|stop) (?:container|image)|Unable to serialize|Failed to extract .*transfer of)'
      - regex: '\b(?:CreateContainer(?:Config)?Error|ContainerCannotRun|RunContainerError|FailedScheduling|FailedMount)\b'
      - text: Pod just failed
      - text: Pod was active on the node longer than
      - text: Node is not a Kubernetes node
      - text: Expected HTTP 101 response but was
      - text: contact your self hosted runner administrator
      - text: Received request to deprovision
      - text: 'ERROR: Preparation failed: '
      - text: 'ERROR: Unable to tear down'
      - text: Jenkins is about to shut down
      - text: ': OCI runtime '
      - regex: '\b(?:[Aa]gent|[Ss]lave|[Rr]unner|[Nn]ode)(?: \S+){0,2} (?:is offline|went offline|has gone offline|was just deleted)'
      - text: was just deleted, so removing
      - regex: '\b(?:[Aa]gent|[Ss]lave|[Rr]unner|[Ii]nstance|VM)(?: \S+){0,2} (?:was|has been) (?:disconnected|preempted|evicted|terminated|shut down)\b'
      - regex: '^java\.nio\.channels\.ClosedChannelException$|Container \S+ was terminated \(Exit Code: [1-9]'
      - text: SSH channel is closed
      - text: 'IOException: cannot find current thread'
      - text: Agent JVM has terminated
      - sequence:
          - text: End of Pipeline
          - regex: '^java\.io\.(?:EOF|IO|StreamCorrupted)Exception\b'
        within: 4
      - text: Executing the custom container implementation failed
      - regex: '(?:rror|RROR|xception)\b.*\b(?i:(?:failed to|unable to|could not|cannot) (?:start|create|stop|remove|kill|restart) (?:the )?(?:docker )?container)\b'
      - regex: '\b[Pp]od (?:is no longer available|has terminated|failed to start|was deleted|not found)'
      - regex: 'IOException: Failed to (?:install|unpack|extract) \S+ to '
      - regex: '\bcom\.github\.dockerjava\.\S+Exception: '
      - regex: '\borg\.jenkinsci\.remoting\.\S+Exception\b'
      - regex: '\bunable to start unit "(?:docker|libpod|cri)-'
      - regex: '\bDUE TO (?:NODE FAILURE|PREEMPTION)\b|\b(?:srun|sbatch|salloc): error: (?:Unable to (?:allocate|create step|confirm)|Node failure|Batch job submission failed)'
    unless:
      - regex: '\b(?:INFO|DEBUG)\b|(?i:\bassert|\bshould )|ProxyException'
    examples:
      match:
        - 'FATAL: java.io.IOException: Pipe closed'
        - 'An error occurred while provisioning resources (Error Type: Disconnect).'
        - 'java.lang.IllegalStateException: Pod is no longer available: ci/agent-1'
      no_match:
        - Agent linux-7 is provisioned from template linux

  - id: compiler-complaint
    category: compile
    title: The code does not compile
    advice: Build it locally with the same compiler, and fix the first error.
    priority: 12
    match:
      - regex: '\b(?:Compil(?:e|ation|er)(?:Error|Exception)|numba\.\S*(?:Typing|Lowering)Error): '
      - regex: '\.p(?:yx|xd|xi):\d+:\d+: \S'
      - text: 'catastrophic error: '
      - regex: 'all warnings being treated as errors'
      - regex: '(?:nvcc|nvlink|fatbinary) (?:error|fatal) +: |ptxas /\S+ line \d+; (?:error|fatal)'
      - regex: '\berror: .*(?:does not name a type|was not declared in this scope|use of undeclared|no matching function for|has no member named|no member named|unknown type name|implicit declaration of|mismatched types|invalid conversion from|is not a member of|incomplete type)'
      - regex: "Error (?:building extension '|compiling objects for extension)"
      - regex: '\b(?:JitifyException|NVRTCError|BackendCompilerFailed|InductorError|CompilationFailedException): '
      - regex: '\berror: (?:#error |expected .{1,40} before |static assertion failed|static_assert failed|redefinition of|conflicting types for|too (?:few|many) arguments to function|cannot convert|call to undeclared|incompatible (?:pointer|integer|function|types))'
      - regex: '\bSyntaxError: [A-Z(a-z'']'
      - regex: '\b(?:RollupError|ParseError|SassException): .*(?:[Ee]xpected|Unexpected)'
      - regex: '\[ERROR\] (?:Expected "|Unexpected "|Unterminated )'
      - text: 'Unresolved reference: '
    unless:
      - regex: '^\s*(?:warning|performance hint|raise|except)\b'
      - regex: 'JSON|lxml|\bxml\.|\bselector\b|psycopg|\bSQL|PG::|\w+Warning: '
    examples:
      match:
        - "error: use of undeclared identifier 'rows'"
        - "RuntimeError: Error building extension 'fused_adam'"
        - 'SyntaxError: Generator expression must be parenthesized'
      no_match:
        - 'warning: app/io.pyx:10:5: Unreachable code'
        - 'SyntaxError: Unexpected end of JSON input'

  - id: request-limited
    category: service
    title: A service is limiting requests
    advice: Send fewer requests or log in for a higher limit, and try again later.
    priority: 10
    match:
      - regex: '(?i)\b(?:(?:been|being|are|was|is) (?:rate[ -]?limited|throttled)|rate[ -]?limit(?:s|ing)? (?:was |has been )?(?:hit|reached|exceeded)|(?:hit|reached|exceeded) (?:\w+ ){0,3}rate[ -]?limit|too many requests|quota (?:has been |was |is )?(?:exceeded|exhausted|reached))'
    unless:
      - *not-fatal
    examples:
      match:
        - 'error: You have been rate limited. Try again in 60 seconds.'
      no_match:
        - 'Rate limit: 4998 of 5000 left'

  - id: access-refused
    category: auth
    title: Access was refused
    advice: Check that the job has the secret or permission that it needs. Pull requests from forks get no secrets.
    priority: 10
    match:
      - regex: '(?:^|: |\] ?|\.\.\. |\()(?:40[13]:? )?(?:Unauthori[sz]ed|Forbidden|UNAUTHORIZED|FORBIDDEN)(?:$|[.:)"]| \()'
      - regex: '(?i)\b(?:not authori[sz]ed|not authenticated|not logged in|(?:requires|needs) authentication|unable to authenticate|access (?:is |was )?(?:denied|forbidden)|permission denied)\b'
      - regex: '(?i)\b(?:authentication|authorization) (?:failed|error|required|is required)\b'
      - regex: '(?i)\b(?:invalid|incorrect|missing|expired) (?:credentials|password|api key)\b'
      - regex: '(?i)\b(?:token|credentials|signature|password) (?:has |have |is )expired|\b(?:no|missing|invalid) (?:authentication|auth|access|api) token\b'
      - regex: '(?i)(?:status|response|error|http)[ _]?code["'']?[ :=]+40[13]\b'
      - regex: 'Permission "[\w.]+" denied'
      - regex: '(?i)\bno (?:token|credentials) (?:found|provided|available)|credentials (?:could not be|not found|are invalid|are required)'
      - regex: '(?i)\b(?:insufficient (?:permission|privilege|scope|access)|(?:not|n''t) have (?:\w+ ){0,2}(?:permission|access to)|required scopes)'
      - regex: '(?i)\b(?:not (?:permitted|allowed) to (?:access|perform|push|pull|read|write|create|use)|must be (?:logged in|authenticated|an? (?:admin|owner|member))|have push access|wrong (?:password|credentials))\b'
      - regex: '(?i)\b(?:token|password|credentials?|api key) (?:is |are |was )?(?:empty|invalid|incorrect|revoked|not valid)\b'
      - text: 'ERROR: (gcloud.auth.'
      - regex: '(?i)\blogin (?:failed|error|required|is required)\b'
    unless:
      - *not-fatal
      - regex: '^(?:find|du|dmesg|sysctl|chmod|chown): |\.cache/pip|HTTP/1\.[01]" \d'
      - regex: '^=== (?:RUN|CONT|PAUSE)'
    examples:
      match:
        - 'remote: Invalid credentials'
        - 'Error: You are not authorized to access this resource'
      no_match:
        - No credentials specified

  - id: service-failed
    category: service
    title: A service answered with an error
    advice: Look at the service's status, and try again later.
    priority: 10
    match:
      - regex: '\b50[0-4]\b.{0,4}(?i:Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time)'
      - regex: '(?i)\b(?:service (?:is )?(?:temporarily |currently )?unavailable|services aren''t available|server (?:is )?(?:overloaded|too busy|temporarily unavailable)|internal server error|bad gateway|gateway time-?out|(?:down for|undergoing) maintenance)'
      - regex: '\bServer Error(?:$| \()'
      - text: Error from server (InternalError)
      - text: Error from server (ServiceUnavailable)
      - text: try again later
      - regex: '(?i)(?:(?:status|response|error)[ _]?code|http status)["'']?[ :=]+(?:429|50[0-4])\b'
      - regex: '\b(?:HttpError|RequestError|ApiError|APIError|ApiException|HttpResponseError|HTTPStatusError): \S'
      - regex: '\(HTTP (?:40[04-9]|4[12]\d|5\d\d)\)$'
      - text: 'fatal: remote error: '
      - text: 'Codecov: Failed to properly'
      - regex: '(?i)\b(?:server|registry|api|service|index) (?:\S+ )?(?:returned|responded with|sent) an? (?:error|invalid|unexpected|empty|bad)'
      - text: Received some unexpected HTML from
    unless:
      - *not-fatal
      - regex: 'HTTP/1\.[01]" \d'
    examples:
      match:
        - 'HttpError: Server Error'
        - 'Error: The service is temporarily unavailable'
      no_match:
        - 127.0.0.1 - - "GET /health HTTP/1.1" 503 Service Unavailable
        - 'CudaAPIError: [201] Call to cuCtxPopCurrent results in an error'

  - id: network-failed
    category: network
    title: A network request failed
    advice: Check the address, and that the agent can reach it. If both are right, a re-run may pass.
    priority: 10
    match:
      - regex: '^(?:Failed|Unable) to download '
      - regex: '\b(?:Socket|Network|Connect|Connection|Transport|URL)(?:Exception|Error): '
      - regex: '\b(?:read|write|dial) tcp \S+: '
      - regex: '\b(?:ETIMEDOUT|ECONNRESET|ECONNABORTED|ENETUNREACH|EHOSTUNREACH)\b'
      - regex: '(?i)\bconnection (?:was|has been) (?:closed|lost|dropped|aborted|interrupted|terminated)\b'
      - regex: '(?:rror|RROR|xception|atal|ATAL|ritical)\b.*(?i:(?:failed to|unable to|could not|cannot) (?:connect to|download|reach))'
      - regex: '(?i)\bconnection (?:closed|lost|dropped|broken|aborted|reset|interrupted|terminated|failed|failure|error)\b'
      - regex: '(?i)\b(?:network (?:error|failure|problem|timeout|request failed|connection failed)|request timed out|download (?:failed|error|timed out)|closed network connection|lost connection)\b'
      - regex: '(?i)error.*\b(?:request|connection) timeout\b'
      - text: Could not reach any
      - text: cannot open URL '
      - regex: '\b(?:TooManyRedirects|exceptions\.ProtocolError|MaxRetryError|HttpRequestException|WebException|FetchError|NetworkIOException): '
      - text: 'rsync error: error in rsync protocol data stream'
      - text: 'rsync error: error in socket IO'
      - text: error decoding response body
      - text: 'fatal: protocol error: bad'
      - text: request or response body error
      - text: FailedConnectionException
    unless:
      - *not-fatal
      - regex: '(?i)\bbus\b|Connection to \S+ closed'
      - regex: 'retry loop'
      - regex: '^W: Failed to fetch'
    examples:
      match:
        - 'AxiosError: Network Error'
        - 'write tcp 192.0.2.1:4000->192.0.2.2:443: write: broken pipe'
      no_match:
        - Opening a connection to the registry

  - id: secure-connection-failed
    category: network
    title: A secure connection failed
    advice: Check the server's certificate and the agent's CA bundle, and any proxy between them.
    priority: 12
    match:
      - regex: '\b(?:SSL_(?:read|write|connect)\b.*(?:error|errno|fail)|remote error: tls: |x509: certificate |schannel: (?:failed|next Init)|SSL peer certificate)'
      - regex: '(?i)\b(?:ssl|tls) (?:connect|connection|handshake|certificate|verification|negotiation) (?:error|fail)'
      - regex: '(?:SSLCertVerification|SSLPeerUnverified|SSLProtocol|Certificate)(?:Error|Exception): '
      - regex: '(?i)\bcertificate\b.{0,60}\b(?:is not trusted|is not valid|verification failed|could not be verified|has been revoked)'
    unless:
      - *not-fatal
    examples:
      match:
        - 'remote error: tls: internal error'
        - "ERROR: The certificate of 'example.com' is not trusted."
      no_match:
        - TLS handshake complete

  - id: time-ran-out
    category: timeout
    title: Something ran out of time
    advice: Find out what it waited for. If the work is only slow, raise its limit.
    priority: 10
    match:
      - regex: '\wTimeout(?:Error|Exception): '
      - regex: '^\s*TIMEOUT \[ *\d'
      - regex: '(?i)\btimeout (?:of )?\d\S* (?:\w+ )?(?:exceeded|expired|reached)'
      - regex: '(?i)\bexceeded (?:\S+ ){0,4}(?:timeout|time limit|(?:minute|second|hour)s? limit)'
      - regex: '(?i)did not (?:complete|finish|respond|start|exit|become ready) (?:within|in) \d'
      - regex: '\] Error 124$'
      - regex: '(?i)\b(?:timed out|time limit exceeded|time limit reached|deadline exceeded|timeout (?:waiting|while|after|exceeded|expired|reached)|took too long)\b'
      - regex: '(?i)\b(?:(?:not|n''t|failed|unable) .{0,60}within (?:the )?(?:\w+ )?(?:timeout|time limit|deadline)|due to (?:a )?time-?out|exceeded (?:the |its )?maximum (?:\w+ )?(?:time|duration)|: (?:build|job|test|task|step|execution|process) timeout[.!]?$)'
      - regex: '(?:rror|RROR): [Tt]imeout[.!]?$'
    unless:
      - *not-fatal
      - regex: '(?i)\b0 timed|timed.out\W+(?:0|false)'
      - regex: '\bPassed\b|^;; '
    examples:
      match:
        - 'ERROR: Timed out'
        - 'Error: the server did not start within the timeout'
      no_match:
        - Timeout set to expire in 30 min
        - 10 passed, 0 timed out
        - Waiting for the server to come up within the timeout of 60s
        - Using default job timeout

  - id: style-check-failed
    category: lint
    title: A style check failed
    advice: Run the project's linter or formatter locally, and commit what it changes.
    priority: 10
    match:
      - regex: '(?i)\b(?:not|incorrectly|improperly) (?:properly |correctly )?formatted\b|needs? (?:re)?formatting|would fail to reformat'
      - regex: '^\S+:\d+: [\w'']+ ==> \w'
      - text: 'error: cannot format '
      - regex: '(?i)\b(?:(?:lint|format|formatting|style|spelling|type) checks? failed|(?:lint|linting|linter) failed|(?:lint|linting|formatting|style) (?:errors|issues) found)'
      - regex: '(?i)\brun .{0,30}(?:lint:fix|lint --fix|run format|make format|make fmt|cargo fmt|gofmt -|clang-format)'
      - regex: '^\s*(?:Style|Layout|Metrics|Naming|Lint)/[A-Z]\w+: [A-Z]'
      - regex: '(?i)\b(?:prettier|eslint|flake8|pylint|mypy|clippy|rustfmt|clang-format|rubocop|shellcheck|codespell) failed'
      - regex: '(?i)\b(?:prettier|black|isort|ruff|rustfmt|gofmt|clang-format) check failed'
    unless:
      - *not-fatal
      - regex: '(?i)\bno (?:\w+ )?(?:errors|issues)'
    examples:
      match:
        - 'Error: clang-format check failed'
        - 'The following files are not formatted correctly:'
      no_match:
        - No lint errors found

  - id: values-differ
    category: test
    title: A value is not the expected one
    advice: Run the test locally, and fix the code or the expectation.
    priority: 10
    match:
      - regex: '\bgot:? \S.*[,;] want(?:ed)?:? \S'
      - regex: 'The difference between .* which exceeds'
      - text: 'Test Failed at '
      - text: 'GradcheckError: '
      - regex: '(?i)\bexpected:? ?\S.*(?: but was:| but got |, but got| but received| to be close to| to deeply equal)'
      - regex: '\b[Ee]xpected \S.*, (?:got|actual|received):? -?\d'
      - text: exceeds tolerance
    unless:
      - regex: '(?i)syntax|pars(?:e|ing)|\btoken\b|\bargument'
    examples:
      match:
        - expected:<1> but was:<2>
      no_match:
        - 'Expected duration: 3 minutes'

  - id: setup-invalid
    category: config
    title: A path, option or setting is wrong
    advice: Check the command, its working folder and its settings against the message.
    priority: 10
    match:
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b(?i:(?:file|path|directory|folder|script|config|configuration)(?: \S+)? (?:was |is )?(?:not found|does not exist|doesn''t exist|is missing))\b'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b(?i:(?:invalid|unknown|unrecogni[sz]ed|unsupported|missing|missing required) (?:option|switch|flag|parameter|config|setting|value for|command|subcommand|profile))'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\W? (?:is not set|is not defined|must be set|is required|not set)'
      - regex: '(?:sh: \d+|line \d+|^export): .*(?:operator expected|expression expected|too many arguments|not a valid identifier|Is a directory|\[\[: not found|Directory nonexistent|bad variable name)'
      - regex: '(?:Configuration|Config|Usage|ArgumentParser)(?:Error|Exception): '
      - text: Unable to access jarfile
      - text: Invalid configuration
      - text: 'docker: invalid '
      - regex: 'error: .*[''"]?No such file or directory[''"]?$'
      - regex: '^(?:cp|mv|mkdir|ln|sed|tar|cd|source|chmod|chown|touch|unzip): .*(?:No such file|File exists|Not a directory|Is a directory|missing (?:\w+ )*operand)'
      - regex: '(?:Misconfiguration|InvalidConfig|MissingConfig|ConfigNotFound|NoSuchOption|NoSection|NoOption|NoRegion|ProfileNotFound|BadParameter|MissingMandatoryValue|ConfigComposition)\w*: \S'
      - text: You must specify a region
      - regex: '\bThe config profile \(\S+\) could not be found'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b(?i:(?:must (?:be )?(?:specif|provid|suppl)(?:y|ied|e|ed)\b|(?:input|argument|option|parameter|flag|key|field|property|setting)s? (?:\S+ )?(?:is|are) (?:required|missing|mandatory)|required (?:input|argument|option|parameter|flag|key|field|property|setting)s?\b|too (?:many|few) arguments\.?$|mutually exclusive|cannot be used (?:together|with -)))'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b(?i:(?:playbook|profile|workspace|scheme|executable|repo):? \S+ (?:not found|could not be found|does not exist))'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\b(?i:invalid (?:\w+ )?(?:path|directory|url|platform|target|pattern|glob|specifier))\b'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*\bis not a (?:valid )?(?:directory|file|option|command)\b'
      - regex: '\baccepts (?:at most )?\d+ arg\(s\), received|\brequires at least \d+ arg\(s\)'
      - regex: '^(?:zip|rsync|install|scp): .*No such file or directory'
      - regex: '^[\w.-]+: You must specify '
      - text: 'xcodebuild: error: '
      - text: unsupported locale setting
      - text: 'No source for code: '''
      - text: are you in a Git repository directory?
      - text: 'error: Failed to parse: `'
      - regex: '\[error\]No such file or directory'
      - regex: '(?:rror|RROR|atal|ATAL)\b.*(?i)(?:not|n''t|unable to|failed to) (?:find|locate|load|read|parse|open) (?:the |a |any )?(?:config|configuration|settings|manifest|playbook|project) file'
    unless:
      - *not-fatal
      - regex: '^\+ (?:true|:)$'
        within: 1
    examples:
      match:
        - "ERROR: The path 'dist' does not exist"
        - './run.sh: line 4: [: -eq: unary operator expected'
        - 'Error: the option --region is required'
        - 'ERROR: Could not read config file: app.ini'
      no_match:
        - Using the configuration file setup.cfg
        - Could not find a config file, using the defaults
