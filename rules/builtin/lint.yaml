# Linters, formatters and type checkers.
version: 1
rules:
  # The line's first digit is spelled out so that test ids such as a.py::test do not wake this rule.
  - id: python-lint
    category: lint
    title: The Python linter found problems
    advice: Fix the lines listed. Ruff fixes many of them itself with `ruff check --fix`.
    priority: 27
    match:
      - regex: '\d+ fixable with the `?--fix'
      - regex: '\.ipynb:cell \d+:\d+:\d+: [A-Z]{1,5}\d{3,4} '
      - regex: '\.py:\d+:(?:\d+:?)? (?:''[^'']+'' imported but unused|undefined name '')'
      - sequence:
          - regex: '^[A-Z]{1,5}\d{3,4} \S'
          - regex: '^ +-+> \S+(?:(\.py:[1-5])|(\.py:[6-9]))\d*:\d+'
        within: 1
      - regex: '(?:(\.py:[1-5])|(\.py:[6-9]))\d*:\d+: [A-Z]{1,5}\d{3,4}:? '
    examples:
      match:
        - "shop/cart.py:3:1: F401 'os' imported but unused"
        - 'shop/cart.py:14:0: C0116: Missing function or method docstring (missing-function-docstring)'
        - |
          F821 Undefined name `total`
            --> shop/cart.py:14:9
      no_match:
        - 'shop/cart.py:14: DeprecationWarning: total() is deprecated'

  - id: python-type-error
    category: lint
    title: The Python type checker found errors
    advice: Fix the types at the lines listed. A library without types may need its stubs installed.
    priority: 28
    match:
      - regex: '\.pyi?:\d+(?::\d+)?: error: '
      - regex: '\.pyi?:\d+:\d+ - error: '
      - regex: 'Found \d+ errors? in \d+ files? \((?:checked|errors prevented)'
      - regex: '\berror\[(?:invalid-|unresolved-)[a-z-]+\]'
    examples:
      match:
        - 'shop/cart.py:14: error: Incompatible return value type (got "str", expected "int")  [return-value]'
      no_match:
        - 'Success: no issues found in 12 source files'

  - id: formatting-differs
    category: lint
    title: Files are not formatted
    advice: Run the project's formatter and commit the result.
    priority: 30
    match:
      - regex: '[Ww]ould reformat:? \S'
      - regex: '\d+ files? would be reformatted'
      - regex: '^Diff in \S+(?: at line |:)\d+'
      - regex: 'File is not (?:properly formatted|`?\w+`?-ed)'
      - text: Imports are incorrectly sorted
      - text: code should be clang-formatted
      - text: The following files had format violations
      - text: Formatter would have printed the following
      - text: Fix whitespace formatting
      - text: mix format failed due to --check-formatted
      - text: Found non-complying files
      - text: files must be formatted
      - text: Formatting violations found in
      - text: have not been formatted
      - regex: '(?i)file is not (?:gofmt|goimport)ed'
      - regex: '(?:\[warn\] )?Code style issues found in '
        on_warning: true
      - text: Run 'mvn spotless:apply'
      - text: ':spotlessApply'' to fix'
      - text: File content differs from formatting output
      - regex: 'Found [1-9]\d* not formatted files?'
      - regex: 'Found [1-9]\d* of \d+ files that can be fixed'
      - regex: ': error (?:WHITESPACE|IMPORTS|FINALNEWLINE|ENDOFLINE): '
    examples:
      match:
        - would reformat shop/cart.py
        - '[warn] Code style issues found in 3 files. Run Prettier with --write to fix.'
      no_match:
        - 12 files would be left unchanged.

  - id: pre-commit-failed
    category: lint
    title: The pre-commit hook `{{hook}}` failed
    advice: Run `pre-commit run --all-files`, fix what is left, and commit the changes.
    priority: 23
    match:
      - text: files were modified by this hook
      - regex: '\.\.\.\.\.\.Failed$'
      - sequence:
          - text: '...Failed'
          - regex: '- hook id: (?P<hook>\S+)'
        within: 1
      - text: pre-commit hook(s) made changes
    examples:
      match:
        - |
          trailing-whitespace......................Failed
          - hook id: trailing-whitespace
      no_match:
        - trailing-whitespace......................Passed

  - id: javascript-lint
    category: lint
    title: The JavaScript linter found problems
    advice: Fix the lines listed. Its `--fix` option fixes many of them.
    priority: 26
    match:
      - regex: '^\s*\d+:\d+  error  +\S.*\s\s[@\w/-]+$'
      - regex: '\d+ problems? \([1-9]\d* errors?, \d+ warnings?\)'
      - text: ESLint found too many warnings
      - text: Lint errors found in the listed files
      - text: Treating warnings as errors because process.env.CI
      - regex: '^\d+:\d+  Error: .*\s\s[@\w/-]+$'
      - text: Some errors were emitted while running checks
      - text: 'standard: Use JavaScript Standard Style'
    examples:
      match:
        - "  14:7  error  'total' is assigned a value but never used  no-unused-vars"
      no_match:
        - '✖ 3 problems (0 errors, 3 warnings)'

  - id: go-lint
    category: lint
    title: The Go linter found problems
    advice: Fix the lines listed, and run the linter locally in the version that CI uses.
    priority: 27
    match:
      - regex: '\.go:\d+(?::\d+)?: .* \((?:errcheck|govet|staticcheck|unused|ineffassign|revive|gosec|gosimple|gocritic|misspell|unparam|golint)\)$'
      - regex: '\.go:\d+:\d+: .*(?:should have comment or be unexported|passes lock by value|copies lock value|struct literal uses unkeyed fields|format %\w+ (?:has arg|reads arg)|non-constant format string)'
      - regex: '\.go:\d+(?::\d+)?: .* \((?:gocyclo|stylecheck|goconst|errorlint|unconvert|nolintlint|funlen|gocognit|depguard|prealloc|testifylint|bodyclose)\)$'
    examples:
      match:
        - 'cart/cart.go:14:12: Error return value of `f.Close` is not checked (errcheck)'
      no_match:
        - 'level=info msg="Active 5 linters: [errcheck govet ineffassign staticcheck unused]"'

  - id: rust-lint
    category: lint
    title: Clippy or a denied warning failed the build
    advice: Fix what the lint points at; `cargo clippy --fix` fixes many of them.
    priority: 28
    match:
      - regex: '`-D [\w:-]+` implied by `-D '
      - regex: '`#\[deny\([\w:]+\)\]` (?:implied by|on by default)'
    examples:
      match:
        - '  = note: `-D clippy::needless-return` implied by `-D warnings`'
      no_match:
        - '  = note: `#[warn(clippy::needless_return)]` on by default'

  - id: jvm-lint
    category: lint
    title: A JVM code checker found violations
    advice: Fix the violations listed above or in the checker's report.
    priority: 31
    match:
      - regex: 'You have \d+ (?:Checkstyle|PMD|CPD) (?:violation|duplication)'
      - regex: '\[ERROR\] .*\.java:\[?\d+.*(?: \[[A-Z]\w+\]$|\] \(\w+\) [A-Z]\w+: )'
      - regex: 'failed with \d+ bugs and \d+ errors'
      - regex: 'Analysis failed with \d+ (?:weighted )?issues'
      - text: rule violations were found
      - text: Failed during checkstyle execution
      - text: Lint found errors in the project
      - text: KtLint found code style violations
      - text: SpotBugs ended with exit code
      - text: API check failed for project
      - text: Dependency problems found
      - text: Check for forbidden API calls failed
      - text: Breaking the build because there is at least one incompatibility
      - text: Lint found fatal errors while assembling
      - text: Failed binary compatibility check
    unless:
      - regex: 'You have 0 |\[(?:INFO|WARNING)\]'
    examples:
      match:
        - '[ERROR] Failed to execute goal on project shop: You have 3 Checkstyle violations.'
      no_match:
        - '[INFO] You have 0 Checkstyle violations.'

  - id: linter-failed
    category: lint
    title: A linter found problems
    advice: Fix the lines listed, and run the linter locally in the version that CI uses.
    priority: 22
    match:
      - regex: 'files? inspected, [1-9]\d* offenses? detected'
      - regex: 'FOUND [1-9]\d* ERRORS? (?:AND \d+ WARNINGS? )?AFFECTING'
        on_warning: true
      - regex: 'Done linting! Found \d+ violations?, [1-9]\d* serious'
      - regex: 'Failed: [1-9]\d* failure\(s\), \d+ warning'
      - regex: 'Total errors found: [1-9]'
      - regex: 'Dockerfile\S*:\d+ DL\d{4}'
      - regex: 'error: `\w+` should be `\w+`'
      - text: ',-warnings-as-errors]'
      - text: '>> Issue: [B'
      - regex: ': error (?:SA1|CA1|CA2|IDE0)\d{3}: '
      - regex: '\bSC\d{4} \((?:error|warning|info|style)\): '
        on_warning: true
      - text: shellcheck.net/wiki/SC
      - regex: '\bMD\d{3}/(?:line-length|no-trailing|no-multiple|no-bare-urls|no-inline-html|no-duplicate|blanks-around|fenced-code|first-line|single-trailing|heading-|ul-indent|ol-prefix)'
      - regex: '^\s*\d+:\d+ +error {2,}.*\((?:line-length|trailing-spaces|indentation|new-line-at-end-of-file|key-duplicates|empty-lines)\)$'
      - regex: '\[ERROR\] Found \d+ error'
      - regex: '\.(?:rb|rake):\d+:\d+: [CWEF]: (?:\[Correctable\] )?(?:Style/|Layout/|Metrics/|Naming/)'
      - regex: '\.ya?ml:\d+:\d+: \[error\] '
      - regex: '\.ya?ml:\d+:\d+: .* \[(?:expression|shellcheck|syntax-check|runner-label)\]$'
      - regex: ':\d+:  .*  \[(?:whitespace|readability|runtime/|build/include|build/header|legal/copyright)\S*\] \[\d\]'
      - text: Missing docstring in public
      - regex: '\.sh:\d+:\d+: \w+: .*\. \[SC[123]\d{3}\]'
      - regex: '\^--+\^? SC[123]\d{3}\b'
      - regex: '\(\d+ fixed, [1-9]\d* remaining\)'
      - regex: ':\d+:\d+ - Unknown word \('
      - regex: '\b[1-9]\d* violation\(s\) that are fatal'
      - regex: 'RESULT: FAILED \(minimum: [\d.]+%, actual'
      - text: lists of files in version control and sdist do not match
      - regex: '\b[1-9]\d* chart\(s\) failed'
      - regex: 'Passed checks: \d+, Failed checks: [1-9]'
      - text: Super-linter detected linting errors
      - regex: '\b[1-9]\d* issues? found\. \(ran in'
      - regex: ':\d+:\d+ lint/(?:style|suspicious|correctness|complexity|a11y|performance|security)/\w+'
      - regex: '^\* (?:errcheck|govet|staticcheck|unused|ineffassign|revive|gosec|gocritic): [1-9]'
      - regex: '^ERROR: \S+\.tsx?(?::\d+:\d+|\[\d+, \d+\]:) \S'
    examples:
      match:
        - 12 files inspected, 3 offenses detected
        - '     ^--^ SC2086 (info): Double quote to prevent globbing and word splitting.'
      no_match:
        - 12 files inspected, no offenses detected

  - id: linter-config-invalid
    category: config
    title: The linter's configuration is missing or not valid
    advice: Fix the file or option that the message names, and check that it suits the linter's version.
    priority: 33
    match:
      - text: 'An error has occurred: InvalidConfigError'
      - text: ESLint couldn't find an eslint.config
      - text: ESLint couldn't find a configuration file
      - text: "can't load config: "
      - text: 'Error: unknown linters: '
      - text: 'No files matching the pattern '
      - regex: 'Definition for rule ''[^'']+'' was not found'
      - regex: 'ESLint configuration in .* is invalid'
      - text: Error while loading rule '
      - text: Unknown rule selector
      - text: InvalidManifestError
      - text: unrecognized cop or department
      - text: Duplicate module named "
      - text: Source file found twice under different module names
    examples:
      match:
        - "ESLint couldn't find a configuration file. To set up a configuration file for this project, please run:"
      no_match:
        - level=info msg="[config_reader] Used config file .golangci.yml"
