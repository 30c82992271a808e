# Disk, memory, file handles and processes that run out.
version: 1
rules:
  - id: disk-full
    category: resource
    title: The disk is full
    advice: Free space on the agent (old workspaces, images, caches) or give it a larger disk. If the PR adds large files or images, check those first.
    priority: 48
    transient: true
    match:
      - text: No space left on device
      - text: Disk quota exceeded
      - text: not enough space on the disk
      - text: database or disk is full
      - text: You don't have enough free space in
      - text: Not enough disk space
      - text: Insufficient disk space
      - text: Out of diskspace
      - text: 'NoSpaceLeftError:'
      - text: needs more space on the
      - regex: '\b(?:code|errno|nospc):? ''?ENOSPC\b'
      - regex: '\bneeds \d+\w+ (?:more space )?on the \S+ filesystem'
      - regex: 'You are running out of disk space.*Free space left: \d{1,2} MB'
      - text: 'Error: [Errno 28]'
      - text: '[WinError 112]'
    unless:
      - *source-code
      - regex: 'inotify|file watchers'
    examples:
      match:
        - 'OSError: [Errno 28] No space left on device'
        - 'failed to register layer: write /usr/lib/libbig.so: no space left on device'
        - 'System.IO.IOException: There is not enough space on the disk.'
      no_match:
        - 12G space left on device
        - 'inotify_add_watch("/src") failed: No space left on device'

  - id: out-of-memory
    category: resource
    title: Out of memory
    advice: Use less memory (smaller data, fewer parallel jobs), or run the job on a larger agent.
    priority: 41
    match:
      - text: Cannot allocate memory
      - text: virtual memory exhausted
      - text: 'runtime: out of memory'
      - text: 'fatal error: out of memory'
      - text: out of memory allocating
      - text: 'LLVM ERROR: out of memory'
      - text: 'fatal: Out of memory'
      - text: The paging file is too small
      - text: Not enough memory resources are available
      - text: Insufficient system resources exist
      - text: compiler is out of heap space
      - text: System.OutOfMemoryException
      - text: '[FATAL] failed to allocate memory'
      - text: NoMemoryError
      - text: cannot allocate vector of size
      - text: Memory allocation still failed after
      - text: ': memory exhausted'
      - text: spawn ENOMEM
      - text: 'ENOMEM: not enough memory'
      - text: '[Errno 12] Out of memory'
      - text: Allocation failed - process out of memory
      - regex: 'memory allocation of \d+ bytes failed'
      - regex: '(?:instance of ''|what\(\): +|of type |Error: )std::bad_alloc'
      - regex: '^Out of memory(?:!|$)'
      - regex: '\b(?:Error|ERROR|error|Exception): +(?:\w+ )?[Oo]ut of memory\b'
      - regex: 'what\(\): .*\bout of memory'
      - regex: 'what\(\): .*std::bad_alloc'
      - text: Array buffer allocation failed
      - text: Not enough storage is available to
      - regex: '\bMemory limit \(.*\) exceeded'
      - text: OOM command not allowed when used memory
    unless:
      - *source-code
      - regex: 'static TLS block|\w+Warning: '
    examples:
      match:
        - 'OSError: [Errno 12] Cannot allocate memory'
        - memory allocation of 17179869184 bytes failed
        - terminate called after throwing an instance of 'std::bad_alloc'
        - 'cc1plus: out of memory allocating 65536 bytes after a total of 3145728 bytes'
      no_match:
        - 'ImportError: libgomp.so.1: cannot allocate memory in static TLS block'

  - id: oom-killed
    category: resource
    title: A process was killed for using too much memory
    advice: Use less memory (smaller data, fewer parallel jobs), or raise the memory limit of the container or agent.
    priority: 46
    match:
      - text: 'Out of memory: Kill'
      - text: Memory cgroup out of memory
      - text: invoked oom-killer
      - text: Killed signal terminated program
      - text: 'internal compiler error: Killed'
      - text: 'unable to execute command: Killed'
      - text: terminated with signal 9 [Killed]
      - text: Exceeded job memory limit
      - text: Container killed due to memory usage
      - text: ran out of memory and was killed
      - regex: '\bOOMKilled\b'
      - regex: 'Detected \d+ oom[-_]kill event'
    unless:
      - regex: '(?i)OOMKilled"?[:=] ?false|\.OOMKilled|\bgrep\b'
    examples:
      match:
        - 'c++: fatal error: Killed signal terminated program cc1plus'
        - Container [build] terminated [OOMKilled] No message
        - 'slurmstepd: error: Detected 1 oom-kill event(s) in StepId=41.batch.'
      no_match:
        - '"OOMKilled": false,'

  - id: process-killed
    category: resource
    title: A process was killed (SIGKILL)
    advice: This is most often the system's out-of-memory killer. Use less memory or fewer parallel jobs, or raise the limit; also check for a time limit that kills the job.
    priority: 31
    match:
      - regex: '^\s*Killed(?:: 9)?\s*$'
      - regex: '\b\d+ Killed(?:: 9)?(?:\s\s|\s*$| \S)'
      - regex: '\*\*\* .*\] (?:Killed|Error 137)\b'
      - regex: '(?:[Ee]xit code|[Ee]xit status|[Ee]xited with|exited with code|non-zero code|[Ee]xit [Vv]alue|ExitCode|exitcode|return code|failed with code)[ :=]+(?:137|-9)\b'
      - regex: '(?:signal: killed|signal: 9, SIGKILL|Signals\.SIGKILL|killed by signal:? (?:9\b|Killed)|[Ss]ignal 9 \((?:SIGKILL|Killed)\))'
      - regex: '(?:with|by|to|received) signal:? ["'']?SIGKILL'
      - regex: 'npm (?:ERR!|error) signal SIGKILL'
      - text: signal=SIGKILL
      - text: probably means the system ran out of memory
      - regex: '(?:exited on signal 9\b|died of signal 9\b|Killed by signal 9\b|terminated by signal 9\b)'
      - text: Received "killed" signal
      - regex: ': (?:exit|FAIL code) (?:-9|137) \('
    examples:
      match:
        - './test.sh: line 4:  2817 Killed                  python train.py'
        - Killed
        - 'ERROR: script returned exit code 137'
        - 'py312: exit -9 (41.20 seconds) /src> pytest pid=412'
      no_match:
        - Killed 12 mutants of 14

  - id: shared-memory-exhausted
    category: resource
    title: Shared memory is exhausted
    advice: Give the container more of it (`--shm-size`, or a memory-backed volume at `/dev/shm`), or use fewer workers.
    priority: 46
    match:
      - text: workers are out of shared memory
      - text: insufficient shared memory (shm)
      - text: unable to write to file </torch_
      - text: could not resize shared memory segment
      - text: Error while creating shared memory segment
      - text: unable to allocate shared memory(shm)
      - text: unable to open shared memory object
    examples:
      match:
        - 'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
      no_match:
        - shm             64M     0   64M   0% /dev/shm

  - id: too-many-open-files
    category: resource
    title: Too many open files
    advice: Look for files or sockets that are never closed, or raise the limit (`ulimit -n`, or the inotify limits for watchers).
    priority: 43
    match:
      - text: Too many open files
      - text: System limit for number of file watchers reached
      - text: inotify watch limit reached
      - text: inotify instance limit reached
      - text: on the number of inotify instances has been reached
      - text: received 0 items of ancdata
      - text: No file descriptors available
      - text: file table overflow
    examples:
      match:
        - "OSError: [Errno 24] Too many open files: '/tmp/part-0041'"
        - "Error: ENOSPC: System limit for number of file watchers reached, watch '/src'"
      no_match:
        - open files                      (-n) 1024

  - id: too-many-processes
    category: resource
    title: No more threads or processes can be started
    advice: Run fewer workers or threads, look for ones that are never stopped, or raise the process limit of the container.
    priority: 43
    match:
      - text: can't start new thread
      - text: unable to create new native thread
      - text: unable to create native thread
      - text: failed to create new OS thread
      - text: Thread creation failed
      - text: 'blas_thread_init: pthread_create failed'
      - text: failed to spawn thread
      - regex: '(?:fork|fork: retry|pthread_create failed|posix_spawn|fork/exec \S+): [Rr]esource temporarily unavailable'
      - sequence:
          - regex: 'os\.fork\(\)|_fork_exec\('
          - text: '[Errno 11] Resource temporarily unavailable'
        within: 3
      - text: ': Cannot fork'
      - text: ": can't fork: "
      - sequence:
          - text: std::system_error
          - regex: 'what\(\): +Resource temporarily unavailable'
        within: 1
    examples:
      match:
        - "RuntimeError: can't start new thread"
        - 'bash: fork: retry: Resource temporarily unavailable'
      no_match:
        - 'RuntimeError: threads can only be started once'

  - id: allocation-failed
    category: resource
    title: An allocation failed
    advice: The process probably ran short of memory. Make the data smaller, run fewer jobs at once, or give the job more memory.
    priority: 20
    match:
      - text: Memory allocation failed
      - text: Memory allocation failure
      - text: Memory allocation error
      - regex: '\bout of memory\b.*(?:error|fail|abort)|(?:[Ee]rror|ERROR|[Ff]atal|FATAL|[Ff]ailed)\b.*\b[Oo]ut of memory\b'
      - regex: '\w*OutOfMemory(?:Error|Exception)?: '
      - regex: '(?i)(?:failed to|unable to|could not) allocate memory|(?:ran out of|not enough|insufficient) memory'
      - regex: '(?:: |\b[Ee]xception )bad allocation\b'
      - text: Unable to allocate array with shape
    unless:
      - *warning
      - *source-code
      - regex: '(?i)not a failure|falling back|CUDACachingAllocator|cuda_(?:driver|executor)\.cc'
    examples:
      match:
        - 'storage.h:62: Memory allocation failed.'
        - 'RuntimeError: bad allocation'
      no_match:
        - Allocator (GPU_0_bfc) ran out of memory trying to allocate 2GiB. The caller indicates that this is not a failure
