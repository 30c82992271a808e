# Coverage, documentation, audits and other checks that gate a change.
version: 1
rules:
  - id: coverage-too-low
    category: lint
    title: Test coverage is below the required level
    advice: Add tests for the lines that the PR leaves uncovered.
    priority: 34
    match:
      - regex: 'Required test coverage of [\d.]+% not reached'
      - regex: 'Coverage failure: total of '
      - regex: 'coverage threshold for \w+ \([\d.]+%?\) not met'
      - regex: 'Coverage for \w+ \([\d.]+%\) does not meet'
      - regex: 'Rule violated for (?:bundle|package|class) '
      - text: Coverage checks have not been met
      - text: is below the expected minimum coverage
      - text: Failure. Coverage is below
      - text: coverage is below the specified
      - text: Coverage is below the failure threshold
      - text: 'Apply Min/Max thresholds result: FAILURE'
      - regex: '[Cc]overage \(?[\d.]+%\)? is (?:below|less than|lower than)'
      - text: is less than fail-under=
      - text: coverage is below the minimum
    examples:
      match:
        - 'FAIL Required test coverage of 90% not reached. Total coverage: 84.10%'
        - 'Jest: "global" coverage threshold for lines (80%) not met: 71.4%'
      no_match:
        - 'Required test coverage of 90% reached. Total coverage: 94.10%'

  - id: quality-gate-failed
    category: lint
    title: A quality gate failed
    advice: Open the job's report to see which condition failed, and fix the code that it points at or add tests for it.
    priority: 33
    match:
      - text: 'QUALITY GATE STATUS: FAILED'
      - text: due to quality gate failure
      - text: Quality Gate has FAILED
      - text: Quality gate is 'ERROR'
      - text: Some quality gates have been missed
      - text: Some quality gates failed
      - text: Code coverage enforcement failed
    examples:
      match:
        - 'ERROR: QUALITY GATE STATUS: FAILED - View details on https://sonar.example.com/dashboard'
        - '[Static Analysis] -> Some quality gates have been missed: overall result is FAILED'
      no_match:
        - 'INFO: QUALITY GATE STATUS: PASSED'

  - id: docs-build-failed
    category: lint
    title: The documentation has errors
    advice: Fix the markup or reference at the line shown. The build may treat warnings as errors.
    priority: 24
    match:
      - text: Warning, treated as error
        on_warning: true
      - text: warnings treated as errors)
      - text: Error while generating Javadoc
      - text: Javadoc generation failed
      - text: 'error: unresolved link to'
      - text: 'error: could not document'
      - text: Docusaurus found broken links
      - text: 'Sphinx error:'
      - regex: 'Aborted with \d+ (?:\w+ )?warnings in ''?strict'
      - regex: '^Extension error(?: \(|[:!])'
      - regex: '\.rst:\d+: (?:ERROR|SEVERE|CRITICAL): '
    examples:
      match:
        - build finished with problems, 3 warnings (with warnings treated as errors).
        - Aborted with 2 warnings in strict mode!
      no_match:
        - build succeeded, 3 warnings.

  - id: javadoc-error
    category: lint
    title: A Javadoc comment is not valid
    advice: Fix the tag, reference or HTML in the comment shown.
    priority: 32
    match:
      - regex: '\.java:\d+: error: (?:malformed HTML|bad use of|unknown tag|reference not found|@param name not found|self-closing element|unexpected (?:end tag|text|heading)|invalid use of @|tag not (?:allowed|supported)|no summary or caption|bad HTML entity|element not closed|exception not thrown|semicolon missing|unterminated inline tag|heading used out|attribute not supported)'
    examples:
      match:
        - '[ERROR] /src/main/java/shop/Cart.java:14: error: @param name not found'
      no_match:
        - '/src/main/java/shop/Cart.java:14: warning: no @param for total'

  - id: broken-links
    category: lint
    title: The link checker found dead links
    advice: Correct or remove the links listed. A site that is only down for now may pass on a re-run.
    priority: 22
    match:
      - regex: 'ERROR: \d+ dead links? found'
      - regex: '\(\s*\S+: line +\d+\) broken +http'
      - regex: 'HTML-Proofer found \d+ failure'
    examples:
      match:
        - 'ERROR: 2 dead links found!'
      no_match:
        - 41 links checked.

  - id: generated-files-outdated
    category: lint
    title: Generated files are out of date
    advice: Run the project's generator or formatter and commit what it changes.
    priority: 25
    match:
      - regex: '(?i)generated (?:code|files?|docs) (?:is|are) (?:out of date|not up.to.date|outdated|stale)'
      - regex: 'is out of date[.,] [Pp]lease run '
      - text: Your models have changes that are not yet reflected
      - text: New upgrade operations detected
      - text: Files were changed during build
    unless:
      - *warning
    examples:
      match:
        - Generated code is out of date; run make generate.
      no_match:
        - Generated files are up to date

  - id: vulnerability-found
    category: lint
    title: An audit found a vulnerable dependency
    advice: Upgrade the package that the report names, or record why the advisory does not apply.
    priority: 26
    match:
      - regex: 'Found [1-9]\d* known vulnerabilit'
      - regex: 'error: \d+ vulnerabilit(?:y|ies) found'
      - regex: '\berror NU190\d'
      - text: '# npm audit report'
      - text: 'Your code is affected by '
      - text: identified with vulnerabilities that have a CVSS
      - text: error[vulnerability]
      - text: detected vulnerable packages
      - text: Failed security audit due to
    unless:
      - regex: 'affected by 0 '
    examples:
      match:
        - Found 2 known vulnerabilities in 1 package
      no_match:
        - 12 vulnerabilities (4 moderate, 8 high)

  - id: secret-committed
    category: lint
    title: A scanner found a secret in the code
    advice: Revoke the secret, then remove it from the branch's history. If it is not one, add it to the scanner's allow list.
    priority: 34
    match:
      - regex: '\bleaks found: [1-9]'
      - text: Potential secrets about to be committed
      - text: Push cannot contain secrets
      - text: Found verified result
    examples:
      match:
        - 'WRN leaks found: 2'
      no_match:
        - INF no leaks found

  - id: commit-policy-failed
    category: lint
    title: A commit message or PR title breaks the project's rules
    advice: Reword it as the message asks, and add a sign-off (`git commit -s`) if one is required.
    priority: 28
    match:
      - regex: 'found [1-9]\d* problems, \d+ warnings'
      - text: No release type found in pull request title
      - text: You have commit messages with errors
      - text: Missing Signed-off-by
      - text: 'commit validation: failed'
      - regex: '✖ +.*\[(?:subject|type|header|body|scope|footer)-[a-z-]+\]$'
    examples:
      match:
        - '✖   found 2 problems, 0 warnings'
      no_match:
        - '✔   found 0 problems, 0 warnings'

  - id: licence-header-missing
    category: lint
    title: A file lacks the licence header
    advice: Add the project's licence header to the files listed.
    priority: 29
    match:
      - text: Too many files with unapproved license
      - text: do not have the expected license header
      - text: don't have a valid license header
      - text: License violations were found
    examples:
      match:
        - '[ERROR] Too many files with unapproved license: 2 See RAT report in: target/rat.txt'
      no_match:
        - '[INFO] Rat check: Summary over all files. Unapproved: 0'

  - id: size-limit-exceeded
    category: lint
    title: The bundle is over its size budget
    advice: Find what the PR adds to the bundle, or raise the budget if the growth is intended.
    priority: 30
    match:
      - text: size limit has exceeded by
      - regex: '(?:Error|ERROR).*exceeded maximum budget'
    examples:
      match:
        - Package size limit has exceeded by 1.2 kB
      no_match:
        - 'Warning: bundle initial exceeded maximum budget. Budget 500.00 kB was not met by 12.00 kB'
