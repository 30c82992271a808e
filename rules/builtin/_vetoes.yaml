# Vetoes that many rules share. Each pack is read as if this file stood above it, so "- *name" under unless names one.
x-vetoes:
  # The line calls itself a warning.
  - &warning
    regex: '\w+Warning: |\bWARN(?:ING)?\b|\b[Ww]arn(?:ing)?[:\]]|\blevel=warn|\[W\]'
  # The line is one of Python's warnings.
  - &python-warning
    regex: '\w+Warning: '
  # apt, or the CI system, carried on.
  - &apt-or-job-warning
    regex: '^W: |\[warning\]|^Warning: '
  - &apt-warning-or-debug
    regex: '^W: | DEBUG '
  # The line is source code that names an error.
  - &source-code
    regex: '^\s*(?:raise|except|catch|rescue|throw|import|class|if|echo) '
  # The tool tries again.
  - &retrying
    regex: '(?i)\bretrying\b|\bwill retry\b'
  - &says-retrying
    regex: '(?i)\bretrying\b'
  - &retrying-or-source
    regex: '(?i)\bretrying\b|^\s*(?:raise|except) '
  # An HTTP status is retried, compared by a test, or quoted.
  - &expected-status
    regex: '(?i)\bretrying\b|\bwill retry\b|^\s*(?:raise|except|assert) |\bAssertion(?:Failed)?Error\b|\bexpected\b.*\b(?:got|but|to)\b|Failed to load resource'
  # For common phrases: a log level below error, a recovery, a comparison, or source code.
  - &not-fatal
    regex: '\b(?:INFO|DEBUG|TRACE|WARN)|(?i:\b(?:warn|warning|info|debug)[:\]]|level=(?:info|debug|warn)|\bretry(?:ing| in)|will retry|fall(?:ing|s)? ?back|\bignor|\boptional|\bskipp|\bcontinuing|\bdefaulting|\bdisabl|\bsleeping|\bshould [a-z]+ [a-z]|\bassert|\bexpect(?:\(|ed: |ed .*\b(?:got|but|to)\b))|^\s*(?:raise|except|catch|throw|if|echo|#|//) '
