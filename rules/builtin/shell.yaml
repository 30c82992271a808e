# Shells, scripts and the commands they run.
version: 1
rules:
  - id: command-not-found
    category: config
    title: Command `{{command}}` not found
    advice: Install the program in the job, or correct its name or the `PATH`.
    priority: 33
    match:
      - regex: '(?P<command>[\w.+-]+): [Cc]ommand not found\s*$'
      - regex: '\bcommand not found: (?P<command>[\w.+-]+)'
      - regex: 'Command not found: (?P<command>[\w.+-]+)'
      - regex: '(?:sh|: \d+|: line \d+|: eval|: exec): (?:\S*/)?(?P<command>[\w.+-]+): not found\s*$'
      - regex: "'(?P<command>[^']+)' is not recognized as (?:an internal or external|the name of a cmdlet|a name of a cmdlet)"
      - regex: '\benv: (?:can''t execute )?[''‘"]?(?P<command>[\w.+-]+)[''’"]?: No such file or directory'
      - regex: '"(?P<command>[^"]+)": executable file not found in [$%]PATH'
      - regex: 'Cannot run program "(?P<command>[^"]+)".*error=2\b'
      - regex: 'Error: spawn(?:Sync)? (?P<command>\S+) ENOENT'
      - regex: 'Unable to locate executable file: (?P<command>[\w.+-]*\w)'
      - regex: '\bmake(?:\[\d+\])?: (?P<command>[\w.+-]+): No such file or directory'
      - regex: 'Failed to spawn: `(?P<command>[^`]+)`'
      - regex: 'could not find executable ''?(?P<command>[\w.+-]+)'
      - regex: 'Executable `(?P<command>[^`]+)` not found'
      - regex: 'error: no such (?:sub)?command: `(?P<command>[^`]+)`'
      - regex: '(?:git|docker): ''(?P<command>[\w-]+)'' is not a (?:git|docker) command'
      - regex: 'Command "(?P<command>[^"]+)" not found'
      - text: could not determine executable to run
      - regex: "failed to run command [‘'](?P<command>[^’']+)[’']: No such file"
      - regex: '\bxargs: (?P<command>[\w.+-]+): No such file'
      - regex: 'Exception running subprocess \[Errno 2\] No such file or directory: ''(?P<command>[^'']+)'''
    unless:
      - regex: '^\s*checking |\bWARN(?:ING)?\b'
      - regex: '^-- Configuring done'
        within: 3
    examples:
      match:
        - './ci/test.sh: line 12: pytest: command not found'
        - '/bin/sh: 1: protoc: not found'
        - "'cmake' is not recognized as an internal or external command,"
        - 'exec: "terraform": executable file not found in $PATH'
      no_match:
        - '-- Looking for clock_gettime - not found'
        - checking for gawk... no

  - id: command-exit-127
    category: config
    title: A command was not found (exit code 127)
    advice: Look just above for its name. Install the program in the job, or correct the name or the `PATH`.
    priority: 7
    match:
      - regex: '(?:exit code|exit status|exited with|exited with code|non-zero code):? 127\b'
    examples:
      match:
        - 'ERROR: script returned exit code 127'
      no_match:
        - exit code 1270

  - id: command-bad-usage
    category: config
    title: A command was given a wrong option or argument
    advice: Compare the command with its help text. If it used to work, check whether the tool's version changed.
    priority: 26
    match:
      - regex: ': error: (?:unrecognized arguments|the following arguments are required|argument \S+ (?:invalid|expected))'
      - regex: ': (?:unrecognized|unrecognised|unknown|illegal|invalid) option(?::| --| [''‘`"-])'
      - regex: '(?i:error): (?:[Nn]o such (?:option|command)|[Uu]nknown (?:command|arguments?|option)|unexpected argument|Found argument|Missing (?:option|argument))\b'
      - regex: '\bunknown (?:shorthand )?flag: '
      - text: 'flag provided but not defined: '
      - text: 'no such option: -'
      - text: 'Unrecognized option: -'
      - text: Unknown command-line option
      - text: Unrecognized VM option
      - text: 'node: bad option:'
      - text: is not allowed in NODE_OPTIONS
      - text: A parameter cannot be found that matches parameter name
      - regex: 'curl: option \S+ is unknown'
      - text: 'sed: -e expression #'
      - text: 'zsh: no matches found'
      - text: Unknown option '-
      - text: 'Unrecognized arguments: '
      - text: Invalid value for '-
      - text: required flag(s) "
      - text: Got unexpected extra argument
      - text: the following required arguments were not provided
      - text: A positional parameter cannot be found that accepts
      - text: Cannot bind argument to parameter
      - text: Cannot validate argument on parameter
      - text: Missing an argument for parameter
      - text: option requires an argument
      - text: 'Unknown Syntax Error: '
      - text: FATAL Flags parsing error
      - text: Unrecognized command or argument
      - text: 'find: unknown predicate'
      - text: 'find: paths must precede expression'
      - text: 'curl: no URL specified'
      - text: 'curl: (3) '
      - text: 'wget: missing URL'
      - regex: '\bjq: (?:error: syntax error|\d+ compile errors?)'
      - regex: '\bunknown command "[^"]+" for "'
    unless:
      - *warning
    examples:
      match:
        - 'train.py: error: unrecognized arguments: --epochs 3'
        - 'sed: illegal option -- r'
        - 'unknown flag: --platform'
      no_match:
        - "cc1plus: warning: unrecognized option '-Wno-foo'"

  - id: file-not-found
    category: config
    title: Missing file `{{path}}`
    advice: Check that the file is committed or made by an earlier step, and that the path and its letter case are right for the job's working directory.
    priority: 14
    match:
      - regex: 'ENOENT: no such file or directory, \w+ ''(?P<path>[^'']+)'''
      - regex: '(?:cannot (?:stat|access|open)|can''t (?:open file|stat|open)|Could not open requirements file:.*) [''‘"]?(?P<path>[^''’"\s]+)[''’"]?(?: for reading)?: (?:\[Errno 2\] )?No such file'
      - regex: '(?:\bopen|\bstat|\blstat|\bcd:|\bcat:|\bsh:|bash:|line \d+:) (?P<path>[^\s:]+): [Nn]o such file or directory'
      - regex: 'FileNotFoundException: (?P<path>\S+) \((?:No such file|The system cannot find)'
      - regex: 'NoSuchFileException: (?P<path>\S+)'
      - regex: 'No such file or directory @ \w+ - (?P<path>\S+)'
      - regex: "Cannot find path '(?P<path>[^']+)' because it does not exist"
      - regex: "Could not find (?:file|a part of the path) '(?P<path>[^']+)'"
      - regex: 'cd: can''t cd to (?P<path>\S+)'
      - regex: '\d: cannot open (?P<path>\S+): No such file'
      - regex: 'Could not open input file: (?P<path>\S+)'
      - text: No such file or directory (os error 2)
      - text: 'Cannot open: No such file or directory'
      - regex: 'The system cannot find the (?:file|path) specified'
      - regex: 'No such file or directory -- (?P<path>\S+)'
      - regex: '\bcannot (?:create (?:regular file|directory|symbolic link)|touch) [‘''](?P<path>[^’'']+)[’'']: No such file'
      - regex: 'can''t read (?P<path>\S+): No such file'
      - regex: '\b(?:pushd|source|chdir|scandir|realpath):? (?P<path>[^\s:]+): [Nn]o such file or directory'
      - regex: 'error: the path "(?P<path>[^"]+)" does not exist'
      - regex: 'with working directory ''(?P<path>[^'']+)''\. (?:No such file|The directory name is invalid)'
      - text: Could not read package.json
      - text: 'DirectoryNotFoundException: '
    unless:
      - *warning
      - regex: '^(?:ls|du|find|rm): '
      - regex: '^\+ (?:true|:)$'
        within: 1
    examples:
      match:
        - "cp: cannot stat 'dist/shop.whl': No such file or directory"
        - "Error: ENOENT: no such file or directory, open '/src/config.json'"
        - 'bash: ./scripts/build.sh: No such file or directory'
        - 'sed: can''t read conf/app.ini: No such file or directory'
      no_match:
        - "rm: cannot remove 'build': No such file or directory"
        - 'level=warning msg="no cache to import: open /tmp/cache/index.json: no such file or directory"'

  - id: shell-syntax-error
    category: config
    title: A shell script has a syntax error
    advice: Fix the line shown. Bash features such as arrays and `pipefail` need `bash`, not `sh`.
    priority: 36
    match:
      - text: syntax error near unexpected token
      - text: 'syntax error: unexpected end of file'
      - text: unexpected EOF while looking for matching
      - text: ': bad substitution'
      - text: Illegal option -o pipefail
      - text: 'Syntax error: Unterminated quoted string'
      - text: ': ambiguous redirect'
      - text: was unexpected at this time
      - text: The syntax of the command is incorrect
      - regex: 'Syntax error: (?:"[^"]+"|word|end of file|redirection|newline) unexpected'
      - regex: 'Missing closing ''[})]'' in |The string is missing the terminator|Unexpected token ''[^'']+'' in expression or statement'
      - text: syntax error in conditional expression
      - text: 'syntax error: operand expected'
      - text: ': pipefail: invalid option name'
      - text: is not a valid statement separator in this version
    examples:
      match:
        - "run.sh: line 14: syntax error near unexpected token `fi'"
        - 'build.sh: 3: Syntax error: "(" unexpected'
      no_match:
        - Checking shell syntax

  - id: script-bad-interpreter
    category: config
    title: A script's interpreter cannot be run
    advice: Check the script's `#!` line, and that the file has Unix line endings (LF, not CRLF).
    priority: 38
    match:
      - text: ': bad interpreter:'
      - text: '$''\r'': command not found'
      - text: 'cannot execute: required file not found'
      - regex: '\benv: [''‘]?\w+\\r[''’]?: No such file'
      - regex: 'exec user process caused:? "?no such file or directory'
      - regex: '^exec /\S+: no such file or directory'
    examples:
      match:
        - 'bash: ./setup.sh: /bin/bash^M: bad interpreter: No such file or directory'
      no_match:
        - Using interpreter /usr/bin/python3

  - id: variable-not-set
    category: config
    title: Variable `{{name}}` is not set
    advice: Set it for this job, or give it a default. If it comes from a secret, jobs for forks usually get none.
    priority: 30
    match:
      - regex: '(?P<name>\w+): (?:unbound variable|parameter (?:null or )?not set)'
      - regex: 'required variable "?(?P<name>\w+)"? is missing a value'
      - regex: 'Environment variable not found: (?P<name>\w+)'
      - regex: '(?:Error|ERROR|error|Exception|fatal)\b.*[Ee]nvironment variable:? [`''"$]?(?P<name>[A-Z][A-Z0-9_]+)[`''"]? (?:is )?(?:not (?:set|defined|found)|required|missing|must be set)'
      - regex: '(?:Error|ERROR|error|Exception|fatal)\b.*?\b(?P<name>[A-Z][A-Z0-9_]+)[`''"]? environment variable (?:is )?(?:not (?:set|defined|found)|required|missing|must be set)'
      - regex: 'Missing required environment variables?:? [`''"]?(?P<name>[A-Z][A-Z0-9_]+)'
      - sequence:
          - regex: '(?:raise KeyError\(key\) from None|<frozen os>.*__getitem__)'
          - regex: "KeyError: '(?P<name>[A-Z][A-Z0-9_]+)'"
        within: 4
      - regex: 'environment variable (?P<name>[A-Z][A-Z0-9_]+) expected, but not set'
      - regex: '(?:rror|RROR)\b.*\b(?P<name>[A-Z][A-Z0-9]*_[A-Z0-9_]+) variable not found'
    unless:
      - *source-code
      - regex: '^\s*(?:\+ |SKIPPED)'
    examples:
      match:
        - 'deploy.sh: line 7: TARGET_ENV: unbound variable'
        - 'ValueError: SHOP_URL environment variable is not set'
      no_match:
        - WARN[0000] The "TAG" variable is not set. Defaulting to a blank string.

  - id: no-terminal
    category: config
    title: The command wants a terminal
    advice: CI has none. Drop `-t` or `-it`, or pass the tool's non-interactive option.
    priority: 30
    match:
      - text: the input device is not a TTY
      - text: cannot enable tty mode on non tty input
      - text: 'EOFError: EOF when reading a line'
      - text: cannot open '/dev/tty'
      - text: 'signing failed: Inappropriate ioctl for device'
      - text: reading from stdin while output is captured
    examples:
      match:
        - the input device is not a TTY
      no_match:
        - 'tput: No value for $TERM and no -T specified'

  - id: command-timed-out
    category: timeout
    title: A command ran past its time limit
    advice: See what it was doing last. Fix the hang, or raise the limit if it is only slow.
    priority: 27
    match:
      - regex: 'TimeoutExpired: Command .* timed out after'
      - regex: '(?:exit code|exit status|exited with code):? 124\b'
      - regex: '[Cc]ommand timed out(?: after|:) \d'
      - regex: 'Timeout of \d+ms hit'
      - regex: 'exceeded the timeout of \d+ seconds'
      - text: 'timeout: sending signal'
      - text: DUE TO TIME LIMIT
      - regex: '(?:Execution|Process|Script|Task|Job|Step|Build) timed out after \d'
      - regex: ': exit 124 \('
    examples:
      match:
        - "subprocess.TimeoutExpired: Command '['make', 'check']' timed out after 600 seconds"
      no_match:
        - ' > git fetch --tags origin # timeout=10'

  - id: operation-timed-out
    category: timeout
    title: An operation timed out
    advice: See what it was waiting for. Fix the hang, or raise the limit if it is only slow.
    priority: 17
    match:
      - text: context deadline exceeded
      - text: timed out waiting for the condition
      - text: code = DeadlineExceeded
      - text: StatusCode.DEADLINE_EXCEEDED
      - regex: '\b(?:TimeoutError|TimeoutException|Timeout::Error)(?:: |$)'
      - regex: '(?:Error|ERROR|error|Exception|FATAL|Failed)\b.*\b[Tt]imed out (?:after|waiting|while) '
      - text: 'Timed out waiting for: '
      - regex: '(?i)\bgave up waiting for'
      - text: exceeded its progress deadline
      - text: Job was active longer than specified deadline
      - text: Condition never satisfied
      - regex: '\b(?:GetTimeoutError|FunctionTimedOut|SoftTimeLimitExceeded|TimeLimitExceeded|AirflowTaskTimeout|ConditionTimeoutException)(?::|\(|$)'
      - text: canceling statement due to statement timeout
      - regex: 'Waiter \w+ failed: Max attempts exceeded'
      - text: timeout while waiting for state to become
    unless:
      - *source-code
      - *retrying
      - *warning
    examples:
      match:
        - asyncio.exceptions.TimeoutError
        - 'Error: UPGRADE FAILED: timed out waiting for the condition'
      no_match:
        - 'except TimeoutError:'

  - id: archive-corrupt
    category: dependency
    title: An archive is damaged or incomplete
    advice: A download was cut short or returned an error page. Check its URL, and clear the cached copy before a re-run.
    priority: 27
    transient: true
    match:
      - text: not in gzip format
      - text: Unexpected EOF in archive
      - text: 'gzip: stdin: unexpected end of file'
      - text: End-of-central-directory signature not found
      - text: File is not a zip file
      - text: This does not look like a tar archive
      - text: zip END header not found
      - text: error in opening zip file
      - text: invalid LOC header
      - text: Compressed file ended before the end-of-stream
      - text: 'xz: (stdin): File format not recognized'
      - text: Invalid or corrupt jarfile
      - text: 'zip: not a valid zip file'
      - text: InvalidArchiveError
      - text: Can't use 'tar -xzf' extract archive file
    examples:
      match:
        - 'gzip: stdin: not in gzip format'
      no_match:
        - Extracting archive shop-1.2.tar.gz

  - id: checksum-mismatch
    category: dependency
    title: A download does not match its checksum
    advice: Find out why the file changed before you update the recorded checksum. If the download was only damaged, clear the cache and re-run.
    priority: 38
    match:
      - text: DO NOT MATCH THE HASHES FROM THE REQUIREMENTS
      - text: ': checksum mismatch'
      - text: ChecksumMismatchError
      - text: code EINTEGRITY
      - text: integrity check failed
      - text: SHA256 mismatch
      - text: 'Hash mismatch for '
      - text: hash mismatch in fixed-output derivation
      - text: file DOWNLOAD HASH mismatch
      - text: Dependency verification failed
      - text: doesn't match the expected checksum
      - text: NonMatchingChecksumError
      - regex: 'Checksum was \w+ but wanted'
      - regex: 'ERR_PNPM_TARBALL_INTEGRITY'
      - regex: '(?:WARNING: \d+ )?computed checksums? did NOT match'
        on_warning: true
    examples:
      match:
        - 'sha256sum: WARNING: 1 computed checksum did NOT match'
      no_match:
        - 'shop.tar.gz: OK'

  - id: data-file-invalid
    category: config
    title: A YAML, TOML or JSON file is not valid
    advice: Fix the syntax at the line that the message names.
    priority: 21
    match:
      - regex: 'yaml\.(?:scanner\.Scanner|parser\.Parser|constructor\.Constructor|composer\.Composer)Error'
      - regex: '(?:YAMLException|YAMLParseError|Psych::SyntaxError|TOMLDecodeError|TomlDecodeError): '
      - text: mapping values are not allowed
      - text: error converting YAML to JSON
      - text: TOML parse error at line
      - text: code EJSONPARSE
      - text: found character that cannot start any token
      - regex: 'did not find expected .* while parsing a'
      - regex: '\byaml: line \d+: '
      - text: 'yaml: unmarshal errors'
      - regex: 'While (?:parsing|scanning) an? [\w -]+, (?:did not find|could not find|found) '
      - text: could not find expected ':'
    examples:
      match:
        - 'yaml: line 14: did not find expected key'
      no_match:
        - check yaml...............................Passed

  - id: build-target-missing
    category: config
    title: Unknown build target `{{target}}`
    advice: Check the target's name and the working directory. If it is a file, commit it or make it first.
    priority: 31
    match:
      - regex: "No rule to make target [`'‘](?P<target>[^'’]+)"
      - regex: "ninja: error: '(?P<target>[^']+)', needed by"
      - regex: "ninja: error: unknown target '(?P<target>[^']+)'"
      - text: No targets specified and no makefile found
      - regex: 'Task never defined: (?P<target>\S+)'
      - regex: "Don't know how to build task '(?P<target>[^']+)'"
      - regex: 'Task "(?P<target>[^"]+)" not found'
      - text: No Rakefile found
      - regex: '\(Mix\) The task "(?P<target>[^"]+)" could not be found'
    examples:
      match:
        - "make: *** No rule to make target 'tset'.  Stop."
      no_match:
        - "make: Nothing to be done for 'all'."

  - id: makefile-invalid
    category: config
    title: The Makefile is not valid
    advice: Fix the line shown. Recipe lines must start with a tab.
    priority: 33
    match:
      - regex: '\*\*\* (?:missing separator|recipe commences before|commands commence before|unterminated |missing ''endif''|multiple target patterns|Recursive variable)'
    examples:
      match:
        - 'Makefile:12: *** missing separator.  Stop.'
      no_match:
        - "Makefile:12: warning: overriding recipe for target 'all'"
