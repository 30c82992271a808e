# The Go toolchain and `go test`.
version: 1
rules:
  - id: go-compile-error
    category: compile
    title: Go compile error
    advice: Fix the line shown; `go vet ./...` compiles the tests too.
    priority: 28
    match:
      - regex: '\.go:\d+(?::\d+)?: (?:undefined: |cannot (?:use|convert|assign|infer) |syntax error: |invalid operation|not enough (?:arguments|return)|too many (?:arguments|return)|missing return|assignment mismatch|unknown field|declared (?:and|but) not used)'
      - regex: '\.go:\d+:\d+: .*(?:imported and not used|imported as \w+ and not used|declared (?:and|but) not used|redeclared in this block|has no field or method|does not implement)'
      - regex: 'FAIL\s+\S+ \[build failed\]'
      - text: import cycle not allowed
      - regex: '\.go:\d+:\d+: (?:expected ''|illegal character|non-name |invalid (?:argument|recursive|receiver|character)|multiple-value |no new variables|duplicate (?:case|method|field)|use of internal package|too few values|cannot (?:call|range|index|refer))'
      - regex: 'found packages \w+ \(\S+\) and \w+'
      - regex: '\.go:\d+(?::\d+)?: unknown \S+ field ''\w+'' in struct literal'
    examples:
      match:
        - './cart.go:14:2: undefined: total'
        - 'cart/cart.go:5:2: "os" imported and not used'
      no_match:
        - '    cart_test.go:14: total is 80, want 90'

  - id: go-missing-package
    category: dependency
    title: Missing Go package `{{package}}`
    advice: Run `go mod tidy` and commit `go.mod` and `go.sum`. If the package is the project's own, check its import path.
    priority: 38
    match:
      - regex: '(?:no required module provides|cannot find module providing) package (?P<package>[^\s:;]+)'
      - regex: 'cannot find package "(?P<package>[^"]+)"'
      - regex: 'missing go\.sum entry for module providing package (?P<package>[^\s:;]+)'
      - regex: 'package (?P<package>\S+) is not in (?:std|GOROOT)'
      - regex: 'but does not contain package (?P<package>\S+)'
    examples:
      match:
        - 'main.go:6:2: no required module provides package example.com/rates; to add it:'
      no_match:
        - 'go: downloading example.com/rates v1.2.0'

  - id: go-module-untidy
    category: dependency
    title: '`go.mod`, `go.sum` or `vendor` is out of date'
    advice: Run `go mod tidy` (and `go mod vendor`, if the project vendors) and commit the result.
    priority: 36
    match:
      - text: updates to go.mod needed
      - text: missing go.sum entry
      - text: 'go: inconsistent vendoring'
    examples:
      match:
        - 'go: updates to go.mod needed; to update it:'
      no_match:
        - all modules verified

  - id: go-module-unresolvable
    category: dependency
    title: A Go module's version cannot be found
    advice: Check the module's path and version. A private module needs `GOPRIVATE` and git credentials.
    priority: 30
    match:
      - text: no matching versions for query
      - text: module declares its path as
      - text: unrecognized import path
      - text: ': unknown revision '
      - regex: '@v\S+ invalid version: '
      - regex: 'go: .*reading https?://\S+ (?:404 Not Found|410 Gone)'
      - text: 'ambiguous import: found package'
      - text: 'invalid pseudo-version: does not match'
      - text: used for two different module paths
      - text: contains one or more replace directives
      - text: module lookup disabled by GOPROXY=off
      - text: ': toolchain not available'
      - regex: 'replacement directory \S+ does not exist'
    unless:
      - regex: 'ambiguous argument'
    examples:
      match:
        - 'go: example.com/rates@v1.9.9: invalid version: unknown revision v1.9.9'
      no_match:
        - 'go: found example.com/rates in example.com/rates v1.2.0'

  - id: go-version-too-old
    category: dependency
    title: The Go toolchain is too old
    advice: Run the job on the Go version that `go.mod` asks for, or pin a dependency that supports this one.
    priority: 39
    match:
      - regex: 'requires go ?>= ?[\d.]+ \(running go'
      - regex: 'note: module requires Go \d'
      - regex: 'requires go1\.\d+ or later'
      - regex: "invalid go version '[^']+': must match"
      - text: 'unknown directive: toolchain'
      - text: is lower than the targeted Go version
      - text: does not match go tool version
      - text: requires newer Go version
    examples:
      match:
        - 'go: go.mod requires go >= 1.23.0 (running go 1.21.8; GOTOOLCHAIN=local)'
      no_match:
        - go version go1.23.0 linux/amd64

  - id: go-module-not-found
    category: config
    title: Go finds no module or package here
    advice: Run the command in the folder that holds `go.mod`, and check the package path and build tags.
    priority: 33
    match:
      - text: go.mod file not found in current directory
      - text: does not contain main module or its selected
      - text: 'go: cannot find main module'
      - text: build constraints exclude all Go files
      - text: error obtaining VCS status
      - regex: '\.go:\d+:\d+: pattern \S+ no matching files found'
      - text: 'go: modules disabled inside GOPATH'
      - text: modules disabled by GO111MODULE
      - text: go.mod exists but should not
      - text: errors parsing go.mod
      - text: no Go files in /
      - text: cannot use path@version syntax in GOPATH mode
      - text: is not a main package
      - text: outside available modules
      - text: outside main module or its selected
      - text: '''go get'' is no longer supported outside a module'
      - text: unsupported GOOS/GOARCH pair
      - text: cannot find GOROOT directory
      - text: '-race requires cgo'
      - text: 'go: no modules specified'
      - text: listed in go.work file
      - text: requires a version when current directory is not in a module
    examples:
      match:
        - 'go: go.mod file not found in current directory or any parent directory'
        - 'go: errors parsing go.mod:'
      no_match:
        - '?   	example.com/shop/cmd	[no test files]'

  - id: go-test-timeout
    category: timeout
    title: A Go test ran past its time limit
    advice: The goroutine dump shows where it was waiting. Fix the hang, or raise `-timeout` if the tests are only slow.
    priority: 43
    match:
      - text: 'panic: test timed out after'
      - text: '*** Test killed'
    examples:
      match:
        - 'panic: test timed out after 10m0s'
      no_match:
        - go test -timeout 10m ./...

  - id: go-data-race
    category: test
    title: Data race
    advice: Two goroutines use the same memory without synchronisation; the report shows both. Reproduce it with `go test -race`.
    priority: 41
    match:
      - text: 'WARNING: DATA RACE'
        on_warning: true
      - text: race detected during execution of test
      - text: 'fatal error: concurrent map'
    examples:
      match:
        - 'WARNING: DATA RACE'
      no_match:
        - go test -race ./...

  - id: go-panic
    category: crash
    title: A Go program panicked
    advice: Start from the first frame of the project's own code in the stack below.
    priority: 27
    match:
      - text: 'panic: runtime error: '
      - text: 'fatal error: all goroutines are asleep'
      - text: 'fatal error: unexpected signal'
      - text: 'fatal error: sync: '
      - regex: '^panic: \S'
    unless:
      - regex: 'panic: test timed out'
    examples:
      match:
        - 'panic: runtime error: invalid memory address or nil pointer dereference'
      no_match:
        - '--- PASS: TestRecoversFromPanic (0.00s)'
