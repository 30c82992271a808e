# The machine: file systems, permissions, shared libraries and displays.
version: 1
rules:
  - id: filesystem-fault
    category: infrastructure
    title: The agent's file system failed
    advice: Re-run on another agent, and have this one's disk or network mount checked.
    priority: 36
    transient: true
    match:
      - text: Input/output error
      - text: Stale file handle
      - text: Stale NFS file handle
      - text: Transport endpoint is not connected
      - text: Structure needs cleaning
      - text: 'EIO: i/o error'
    unless:
      - regex: 'tcsetattr|ttyname|/dev/(?:tty|pts)|\w+Warning: '
    examples:
      match:
        - "OSError: [Errno 116] Stale file handle: '/mnt/cache/index'"
      no_match:
        - 'mesg: ttyname failed: Input/output error'

  - id: filesystem-read-only
    category: infrastructure
    title: The file system is read-only
    advice: Write to the workspace or a temporary folder instead. If that place should be writable, check the agent's mounts.
    priority: 30
    match:
      - text: Read-only file system
    unless:
      - *warning
    examples:
      match:
        - "mkdir: cannot create directory '/data': Read-only file system"
      no_match:
        - Mounted /data read-only

  - id: file-locked
    category: infrastructure
    title: A file is in use by another process
    advice: Close the file before it is moved or deleted, and stop processes left over from earlier steps. A re-run may pass.
    priority: 27
    transient: true
    match:
      - text: it is being used by another process
      - text: 'EBUSY: resource busy or locked'
      - text: Text file busy
      - text: ': Device or resource busy'
      - text: Timeout waiting to lock
    unless:
      - *retrying
    examples:
      match:
        - "PermissionError: [WinError 32] The process cannot access the file because it is being used by another process: 'out.db'"
      no_match:
        - Blocking waiting for file lock on package cache

  - id: path-too-long
    category: config
    title: A path or command line is too long
    advice: Shorten the path or the workspace's name, or pass the arguments in a file. On Windows, turn on long paths (`git config core.longpaths true`).
    priority: 33
    match:
      - text: File name too long
      - text: Filename too long
      - text: The filename or extension is too long
      - text: Argument list too long
      - text: The command line is too long
      - text: 'ENAMETOOLONG: name too long'
      - text: AF_UNIX path too long
      - text: The input line is too long
      - text: exceeds the OS max path limit
    examples:
      match:
        - 'error: unable to create file tests/data/deep/file.json: Filename too long'
      no_match:
        - E501 line too long (94 > 88 characters)

  - id: permission-denied
    category: auth
    title: Permission denied
    advice: Check the owner and mode of the path, and the user that the job runs as. A script needs its executable bit committed (`git update-index --chmod=+x`).
    priority: 25
    match:
      - text: ': Permission denied'
      - text: '] Permission denied'
      - text: '(Permission denied)'
      - text: 'Permission denied @ '
      - text: Permission denied (os error 13)
      - text: ': Operation not permitted'
      - text: '] Operation not permitted'
      - text: Access is denied
      - text: 'UnauthorizedAccessException:'
      - text: error=13, Permission denied
      - regex: '(?:code|spawn \S+) EACCES\b'
      - text: 'nio.file.AccessDeniedException: '
      - text: 'Error: [Errno 13]'
      - text: 'PermissionError: [WinError 5]'
      - text: '[WinError 1314]'
      - text: 'NotWritableError: '
      - text: You don't have write permissions for
      - text: running scripts is disabled on this system
    unless:
      - *warning
      - *source-code
      - regex: '^(?:find|du|dmesg|sysctl): |\(ignored\)'
      - regex: 'chmod: changing permissions|\.cache/pip'
    examples:
      match:
        - "PermissionError: [Errno 13] Permission denied: '/var/cache/shop'"
        - './ci/run.sh: line 3: ./gradlew: Permission denied'
      no_match:
        - "find: '/proc/1/map_files': Permission denied"

  - id: root-required
    category: auth
    title: The command needs root
    advice: Run the step as root or allow `sudo` without a password for the job's user, or use an image that has what it installs.
    priority: 34
    match:
      - text: 'sudo: a password is required'
      - text: 'sudo: a terminal is required'
      - text: 'sudo: no tty present'
      - text: is not in the sudoers file
      - text: are you root?
      - text: requires superuser privilege
      - text: has to be run with superuser privileges
      - text: You need to be root to perform
      - text: The requested operation requires elevation
      - text: Interactive authentication required
    examples:
      match:
        - 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?'
      no_match:
        - "WARNING: Running pip as the 'root' user can result in broken permissions"

  - id: shared-library-missing
    category: dependency
    title: Missing shared library `{{library}}`
    advice: Install the package that provides it in the job's image, or add its folder to the loader's path. Check that its version is the one the binary was built for.
    priority: 44
    match:
      - regex: '(?P<library>[\w.+-]+): cannot open shared object file'
      - regex: 'Library not loaded: ''?(?:\S*/)?(?P<library>[\w.+-]+)'
      - regex: 'Error loading shared library (?P<library>[\w.+-]+)'
      - regex: "Unable to load (?:DLL|shared library) '(?P<library>[^']+)'"
      - regex: 'UnsatisfiedLinkError: no (?P<library>[\w.+-]+) in java\.library\.path'
      - regex: 'Could not find module ''(?:[^'']*[\\/])?(?P<library>[^''\\/]+)'' \(or one of its dependencies\)'
      - regex: '(?:OSError|RuntimeError|ImportError): (?:[Cc]annot|Could not|Unable to|[Ff]ailed to) (?:load|find|locate) (?:the )?(?:shared |dynamic |native )?lib'
      - regex: '(?:exit code|exited with code|exit status):? (?:-1073741515|3221225781|0x[cC]0000135)'
      - text: DLL load failed
      - text: The specified module could not be found
      - text: '[WinError 127]'
      - text: 'UnsatisfiedLinkError: '
      - text: Can't find dependent libraries
      - text: Host system is missing dependencies to run browsers
      - regex: 'STATUS_DLL_NOT_FOUND'
      - text: 'OSError: no library called'
      - regex: '(?:OSError|ImportError|RuntimeError): \S+ (?:shared )?library (?:was )?not found'
      - text: unable to load shared object
      - regex: 'error while loading shared libraries: (?P<library>[\w.+-]+)'
      - regex: 'dlopen\((?:\S*/)?(?P<library>[\w.+-]+), \w+\): (?:image not found|tried: .*\(no such file\)$)'
      - text: 'DllNotFoundException: '
    unless:
      - *warning
      - regex: 'Could not (?:load dynamic library|dlopen)|cannot be preloaded|\b[WI] (?:tensorflow|external)/|NCCL INFO|^\s*SKIPPED\b|\bdlerror: '
      - regex: '\bINFO\b'
      - regex: 'nvidia-container-cli: '
    examples:
      match:
        - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
        - 'dyld[412]: Library not loaded: /opt/homebrew/opt/icu4c/lib/libicui18n.73.dylib'
        - 'ImportError: DLL load failed while importing _core: The specified module could not be found.'
      no_match:
        - "W tensorflow/stream_executor/dso_loader.cc:64] Could not load dynamic library 'libnvinfer.so.7'; dlerror: libnvinfer.so.7: cannot open shared object file"
        - 'shop/fast.py:8: UserWarning: no extension: libfast.so: cannot open shared object file: No such file or directory'

  - id: shared-library-incompatible
    category: dependency
    title: A shared library lacks the symbol or version `{{symbol}}`
    advice: The binary was built against another version of a library than the one loaded. Install versions that match, rebuild it here, or use a newer base image.
    priority: 44
    match:
      - regex: 'version [`''](?P<symbol>[A-Z][\w.]+)'' not found'
      - regex: '(?:\.so[\w.]*|lookup error: \S+): undefined symbol: (?P<symbol>\w+)'
      - regex: 'Error relocating \S+ (?P<symbol>\w+): symbol not found'
      - regex: '(?:dlopen|dyld).*Symbol not found: \(?(?P<symbol>\w+)'
      - regex: 'symbol (?P<symbol>\w+),? version \S+ not defined in file'
      - text: symbol not found in flat namespace
      - text: cannot allocate memory in static TLS block
      - text: The specified procedure could not be found
      - regex: 'STATUS_ENTRYPOINT_NOT_FOUND'
    unless:
      - *warning
    examples:
      match:
        - "node: /lib64/libm.so.6: version `GLIBC_2.27' not found (required by node)"
        - 'ImportError: /opt/venv/lib/fast/_C.so: undefined symbol: _ZN3c104cuda9SetDeviceEi'
      no_match:
        - 'bash: /opt/conda/lib/libtinfo.so.6: no version information available (required by bash)'

  - id: wrong-architecture
    category: config
    title: A binary is for another processor or system
    advice: Use the build or image for the agent's platform, or set up emulation. A script gives the same error when its `#!` line is missing.
    priority: 38
    match:
      - text: Exec format error
      - text: cannot execute binary file
      - text: Bad CPU type in executable
      - text: is not a valid Win32 application
      - text: but is an incompatible architecture
      - text: wrong ELF class
      - text: invalid ELF header
    unless:
      - regex: 'cannot be preloaded|\w+Warning: '
    examples:
      match:
        - 'exec /usr/local/bin/entrypoint: exec format error'
      no_match:
        - "ERROR: ld.so: object 'libfake.so' from LD_PRELOAD cannot be preloaded (wrong ELF class: ELFCLASS32): ignored."

  - id: display-missing
    category: config
    title: No display is available
    advice: Run the program headless, or under a virtual display such as `xvfb-run`.
    priority: 35
    match:
      - text: cannot open display
      - text: no $DISPLAY environment variable
      - text: could not connect to display
      - text: couldn't connect to display
      - text: cannot connect to X server
      - text: Missing X server or $DISPLAY
      - text: java.awt.HeadlessException
      - text: Can't connect to X11 window server
      - text: no Qt platform plugin could be initialized
      - text: The DISPLAY environment variable is missing
    examples:
      match:
        - '_tkinter.TclError: no display name and no $DISPLAY environment variable'
      no_match:
        - export DISPLAY=:99
