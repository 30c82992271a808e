# Test runners other than Python's, and failures common to all of them.
version: 1
rules:
  - id: assertion-failed
    category: test
    title: An assertion failed
    advice: Compare the actual value with the expected one, and fix the code or update the test.
    priority: 14
    match:
      - regex: '\b(?:AssertionError|AssertionFailedError|ComparisonFailure|ExpectationNotMetError|MultipleFailuresError)(?: \[ERR_ASSERTION\])?(?::|$)'
      - regex: '\bexpect\((?:received|locator|jest\.fn\(\)|page)\)\.\w'
      - regex: '\bassertion (?:`left [=!]= right` )?failed(?::|$)'
      - regex: '\bAssert\.\w+(?:\(\) Failure| failed\.)'
      - regex: 'Error: \s+(?:Not equal:|Should be (?:true|false)|Received unexpected error|An error is expected|Should (?:not )?be |Expected (?:nil|value not to be nil)|Error message not equal|elements differ|Target error should be|".*" (?:does not contain|should have \d|is not (?:greater|less)))'
      - regex: 'XCTAssert\w* failed'
      - text: Failed asserting that
      - text: Expected equality of these values
      - regex: 'Failure/Error: .*\b(?:expect|is_expected|should|assert)'
      - regex: 'Assertion with [=!~<>]+ failed'
      - text: 'MismatchError: '
      - text: 'Falsifying example: '
      - regex: '^\s*Failed example:$'
      - regex: '^\s*assert (?:False$|None |-?\d[\d.e-]* [=!<>]=? -?\d|<\w+[: ]|array\(\[|tensor\([\[\d-])'
      - sequence:
          - regex: '^\s*Expected: \S'
          - regex: '^\s*Received: \S'
        within: 3
      - text: 'Wanted but not invoked:'
      - text: 'Argument(s) are different! Wanted:'
      - text: 'mock: I don''t know what to return because'
      - text: has already been called the max number of times
      - text: aborting test due to missing call(s)
      - regex: 'mismatch \(-want,? \+got\)|\(-got,? \+want\):'
      - regex: ': (?:FAILED|ERROR): (?:CHECK|REQUIRE)\w*\('
      - regex: 'error: in "[^"]+": check .* has failed'
      - text: 'Expectation failed: '
      - text: '[XPASS(strict)]'
      - text: 'Minitest::Assertion: '
      - regex: '^\s*Assertion [Ff]ailed: [^(]'
      - regex: '^\s*Expected \S.{0,80} to (?:be|equal|contain|match|have been called)\b.*\.$'
      - text: Compared values are not the same
    unless:
      - *source-code
      - regex: '\bstatic assertion failed'
    examples:
      match:
        - 'AssertionError: 80 != 90'
        - 'org.opentest4j.AssertionFailedError: expected: <90> but was: <80>'
        - assertion `left == right` failed
      no_match:
        - 'except AssertionError:'

  - id: test-failed
    category: test
    title: A test failed
    advice: Its output says why. Run that test alone to reproduce it.
    priority: 8
    match:
      - regex: '--- FAIL: \w'
      - regex: '\[  FAILED  \] \w+[./]\w'
      - regex: '<<< (?:FAILURE|ERROR)!'
      - regex: '^\s*not ok \d+ '
      - regex: '\d+ examples?, [1-9]\d* failures?'
      - text: 'test result: FAILED.'
      - text: 'The following tests FAILED:'
      - text: There were failing tests
      - text: There are test failures
      - text: FAILED (failures=
      - text: FAILED (errors=
      - regex: '^FAILED \S+\.py::\w'
      - regex: '^Tests:  +[1-9]\d* failed'
      - regex: '#\s+Failed test (?:''|at )'
      - regex: '^(?:FAIL|ERROR): test\w+ \([\w.]+\)'
      - regex: '^\s*[1-9]\d* failing$'
      - regex: 'Failed! +- Failed: +[1-9]'
      - regex: '^\s*FAIL +\S+\.(?:test|spec)\.[cm]?[jt]sx?\b'
      - regex: '\*\*\* \d+ failures? (?:is|are) detected in the test'
      - regex: '^\s*\[FAIL\] .* \[It\] '
      - regex: '\b\d+ tests? completed, [1-9]\d* failed'
      - regex: '\[ERROR\] +[\w$]+\.\w+\S*:\d+\S* » '
      - regex: '\bTests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])'
    unless:
      - regex: '(?i)# (?:TODO|SKIP)'
    examples:
      match:
        - '--- FAIL: TestTotal (0.00s)'
        - FAILED tests/test_cart.py::test_total
      no_match:
        - 'not ok 4 - rounding # TODO not written yet'

  - id: uncaught-exception
    category: test
    title: Uncaught exception `{{exception}}`
    advice: Start from the frame nearest the error that is in the project's own code.
    priority: 11
    match:
      - regex: '(?:^\s*|- |\]: |Uncaught )(?P<exception>TypeError|ValueError|KeyError|IndexError|AttributeError|NameError|RuntimeError|ZeroDivisionError|UnboundLocalError|ReferenceError|RangeError|NoMethodError): \S'
      - regex: '\bjava\.lang\.(?P<exception>NullPointerException|IllegalStateException|IllegalArgumentException|ClassCastException|StackOverflowError|\w*IndexOutOfBoundsException)(?::|$)'
      - regex: '\bSystem\.(?P<exception>NullReferenceException|InvalidOperationException) ?: '
      - regex: '^(?:Exception in thread "[^"]*" )?(?:[a-z]\w*\.)*(?P<exception>NotImplementedError|JSONDecodeError|OverflowError|StopIteration|RuntimeException|UnsupportedOperationException|ArithmeticException|NumberFormatException)(?::|$)'
      - regex: '(?:^\s*|- |\]: )(?:[a-z_]\w*\.)*(?P<exception>InvalidArgumentError|IntegrityError|ValidationError|ProgrammingError|PicklingError|LinAlgError|AxisError|ArrowInvalid|ArrowTypeError|AnalysisException|DoesNotExist|NoReverseMatch|NotFittedError|InvalidParameterError|FloatingPointError|ConcretizationTypeError|ColumnNotFoundError|EmptyDataError): \S'
      - regex: '^\s*\*\* \((?P<exception>FunctionClauseError|MatchError|ArgumentError|UndefinedFunctionError)\)'
      - regex: '\b(?P<exception>NoSuchElementException|ConcurrentModificationException|UninitializedPropertyAccessException|ActiveRecord::RecordInvalid|ActiveRecord::RecordNotFound|KeyNotFoundException|ArgumentNullException|ObjectDisposedException)(?: ?: |:?$)'
      - regex: '\b(?P<exception>NameError|NoMethodError) \(\w'
      - regex: '^undefined (?:local variable or )?method [`'']'
    unless:
      - *warning
      - regex: 'RuntimeError: .*(?i:download|connect(?:ion)? |timed out|unauthori[sz]ed|authenticat|rate limit|permission denied)'
    examples:
      match:
        - "TypeError: Cannot read properties of undefined (reading 'total')"
        - "KeyError: 'total'"
      no_match:
        - 'with pytest.raises(KeyError):'
        - 'RuntimeError: the download of the weights was interrupted'

  - id: snapshot-mismatch
    category: test
    title: Output differs from its stored snapshot
    advice: Review the difference. If it is intended, update the snapshot and commit it.
    priority: 27
    match:
      - regex: '\bexpect\(.*\)\.(?:toMatch(?:Inline)?Snapshot|toHaveScreenshot)\((?:|expected|hint|snapshot)\)(?: failed)?$'
      - regex: '\d+ snapshots? failed'
      - regex: 'Snapshot `.*` mismatched'
      - regex: "snapshot assertion for '.*' failed"
      - text: Screenshot comparison failed
      - text: New snapshot was not written
    examples:
      match:
        - ' › 2 snapshots failed from 1 test suite.'
      no_match:
        - 'Snapshots:   12 passed, 12 total'

  - id: test-timeout
    category: timeout
    title: A test ran past its time limit
    advice: See what it was waiting for. Fix the hang, or raise the limit if the test is only slow.
    priority: 36
    match:
      - regex: 'Exceeded timeout of \d+ ?ms for a'
      - regex: '(?:[Tt]imeout|Test timeout) of \d+ms exceeded'
      - regex: '(?:Test|Hook|test) timed out (?:in|after) \d+ ?(?:ms|milliseconds|seconds|minutes)'
      - regex: 'TimeoutException: \S+\(.*\) timed out after \d'
      - regex: '(?:\*\*\*Timeout +\d|\d - \S+ \(Timeout\))'
      - regex: '//\S+\s+TIMEOUT in \d'
      - text: Async callback was not invoked within
      - text: Async function did not complete within
      - text: ExUnit.TimeoutError
      - text: There was a timeout in the fork
      - text: exceeded execution time allowance
      - text: Disconnected, because no message in
      - text: 'Asynchronous wait failed: Exceeded timeout'
      - text: timetrap_timeout
      - regex: ' TIMEOUT +[\d.]+s +(?:killed by|exit status)'
      - text: hypothesis.errors.DeadlineExceeded
      - regex: '^TIMEOUT: //\S+'
    examples:
      match:
        - 'thrown: "Exceeded timeout of 5000 ms for a test.'
        - '4/9 Test #4: sync ..........***Timeout 1500.02 sec'
      no_match:
        - 'Test timeout computed to be: 1500'

  - id: ui-element-not-found
    category: test
    title: A UI test did not find what it waited for
    advice: Check the selector and the page's state at that point; the run's screenshot or trace shows it.
    priority: 27
    match:
      - text: 'Timed out retrying after '
      - text: 'TestingLibraryElementError: '
      - text: 'Unable to locate element: '
      - text: Capybara::ElementNotFound
      - text: StaleElementReferenceException
      - text: ElementClickInterceptedException
      - text: 'strict mode violation: '
      - regex: '(?:[Ll]ocator|[Pp]age)\.\w+: Timeout \d+ms exceeded'
    examples:
      match:
        - 'AssertionError: Timed out retrying after 4000ms: Expected to find element: `#total`, but never found it.'
      no_match:
        - Waiting for selector "#total"

  - id: no-tests-found
    category: config
    title: The runner found no tests
    advice: Check the paths and filters given to the runner, and that test files have names it looks for.
    priority: 30
    match:
      - text: No tests found, exiting with code 1
      - text: No test files found, exiting with code 1
      - text: 'Error: No test files found'
      - text: 'Error: No tests found'
      - text: No tests found for given includes
      - text: No tests were executed!
      - text: Your test suite must contain at least one test
      - text: No test suite found in file
      - text: no spec files were found
      - text: No test targets were found, yet testing was requested
      - text: did not discover any tests to execute
      - regex: 'No tests matching pattern ".*" were executed'
      - regex: '^No data to report\.$'
    examples:
      match:
        - No tests found, exiting with code 1
      no_match:
        - No tests found, exiting with code 0
