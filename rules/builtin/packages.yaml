# System package managers, lock files and publishing.
version: 1
rules:
  - id: lock-file-outdated
    category: dependency
    title: The lock file is out of date
    advice: Update the lock file with the project's package manager and commit it.
    priority: 40
    match:
      - text: pyproject.toml changed significantly since poetry.lock
      - text: needs to be updated, but `--locked`
      - text: needs to be updated but --locked
      - text: because --locked was passed
      - text: can only install packages when your package.json
      - text: can only install with an existing package-lock
      - text: Your lockfile needs to be updated
      - text: The lockfile would have been modified by this install
      - text: lockfile had changes, but lockfile is frozen
      - text: the lockfile can't be updated because frozen
      - text: You are trying to install in deployment mode after changing
      - text: Your bundle only supports platforms
      - text: lock-file not up-to-date with the
      - text: is not present in the lock file
      - text: The sandbox is not in sync with the Podfile.lock
      - text: error NU1004
      - text: which is not part of the dependency lock state
      - regex: 'Your Pipfile\.lock \(\w+\) is out of date\. Expected'
      - regex: 'ERR_PNPM_OUTDATED_LOCKFILE|ERR_PNPM_NO_LOCKFILE|ERR_PNPM_LOCKFILE_CONFIG_MISMATCH'
      - text: can only install packages with an existing package-lock
      - text: This package doesn't seem to be present in your lockfile
      - text: Unable to find lockfile at `uv.lock`
      - text: The lock file is not compatible with the current version of Poetry
      - text: lock-file not up to date
    unless:
      - *warning
    examples:
      match:
        - ' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date with package.json'
        - 'error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.'
      no_match:
        - Lockfile is up to date, resolution step is skipped

  - id: system-package-not-found
    category: dependency
    title: System package `{{package}}` not found
    advice: Check the package's name and version for this release of the system, and update the package lists first.
    priority: 38
    match:
      - regex: 'Unable to locate package (?P<package>\S+)'
      - regex: "Package '(?P<package>[^']+)' has no installation candidate"
      - regex: "E: Version '[^']+' for '(?P<package>[^']+)' was not found"
      - regex: 'Error: Unable to find a match: (?P<package>\S+)'
      - regex: '(?P<package>\S+) \(no such package\)'
      - regex: 'No available formula (?:or cask )?with the name "(?P<package>[^"]+)"'
      - regex: 'error: target not found: (?P<package>\S+)'
      - regex: "No provider of '(?P<package>[^']+)' found"
      - text: The package was not found with the source(s) listed
      - text: has been disabled because it
      - regex: '^No package (?P<package>\S+) available'
      - regex: 'Package ''?(?P<package>[\w.+-]+)''? is not available, but is referred to'
      - regex: 'E: Couldn''t find any package by (?:glob|regex) ''(?P<package>[^'']+)'''
      - regex: 'E: Unable to find a source package for (?P<package>\S+)'
      - text: No formulae or casks found for
    examples:
      match:
        - 'E: Unable to locate package libfoo-dev'
        - '  py-pip (no such package):'
      no_match:
        - Package libfoo-dev is not installed, so not removed

  - id: system-package-conflict
    category: dependency
    title: System packages conflict
    advice: The message lists the unmet dependencies. Update the package lists, and do not mix repositories of different releases.
    priority: 35
    match:
      - text: packages have unmet dependencies
      - text: you have held broken packages
      - text: 'ERROR: unable to select packages'
      - text: 'ERROR: unsatisfiable constraints'
      - text: dependency problems prevent configuration
      - text: trying to overwrite '/
      - text: 'Error: Failed dependencies'
      - text: Transaction check error
      - text: The `brew link` step did not complete
      - regex: 'nothing provides \S+.* needed by'
      - text: 'E: Unmet dependencies'
      - regex: '^Error: Package: \S+ \('
      - text: ': no bottle available!'
      - text: Depsolve Error occurred
    examples:
      match:
        - 'E: Unable to correct problems, you have held broken packages.'
      no_match:
        - 0 upgraded, 3 newly installed, 0 to remove and 12 not upgraded.

  - id: system-package-locked
    category: infrastructure
    title: Another process holds the package manager's lock
    advice: Automatic updates were probably running. Re-run, or wait for the lock with `-o DPkg::Lock::Timeout=120`.
    priority: 39
    transient: true
    match:
      - text: 'E: Could not get lock'
      - text: is another process using it?
      - text: dpkg was interrupted, you must manually
    examples:
      match:
        - 'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 2210 (unattended-upgr)'
      no_match:
        - 'Waiting for cache lock: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 2210'

  - id: package-mirror-inconsistent
    category: service
    title: The package mirror is out of step
    advice: Update the package lists just before installing, or re-run once the mirror has caught up.
    priority: 36
    transient: true
    match:
      - text: Hash Sum mismatch
      - text: Mirror sync in progress?
      - text: Clearsigned file isn't valid
      - regex: 'E: Failed to fetch \S+\.deb +404\b'
      - text: File has unexpected size
    examples:
      match:
        - 'E: Failed to fetch http://deb.example.org/pool/main/c/curl/curl_8.5.0_amd64.deb  404  Not Found'
      no_match:
        - Hit:1 http://deb.example.org stable InRelease

  - id: package-repository-gone
    category: dependency
    title: A package repository is gone or does not serve this release
    advice: Correct or remove the repository. A release that has reached its end of life needs a newer base image.
    priority: 28
    match:
      - regex: "E: The repository '.*' (?:does not have|no longer has) a Release file"
      - regex: 'E: Release file for \S+ is (?:expired|not valid yet)'
      - regex: "E: Repository '.*' changed its '"
      - text: 'Error: Failed to download metadata for repo'
      - text: Cannot find a valid baseurl for repo
      - text: No URLs in mirrorlist
    examples:
      match:
        - "E: The repository 'http://deb.example.org oldstable Release' does not have a Release file."
      no_match:
        - Get:2 http://deb.example.org stable Release [116 kB]

  - id: package-signature-invalid
    category: dependency
    title: A package repository's signature cannot be verified
    advice: Install the repository's current signing key; it has probably been replaced or has expired.
    priority: 36
    match:
      - regex: "E: The repository '.*' is (?:not|no longer) signed"
      - text: GPG check FAILED
      - text: "Can't check signature: No public key"
      - text: 'gpg: BAD signature'
      - text: unauthenticated packages and -y was used without
      - text: invalid or corrupted package (PGP signature)
      - text: Cannot find matching keyid
    examples:
      match:
        - "E: The repository 'https://deb.example.org stable InRelease' is not signed."
      no_match:
        - 'Warning: apt-key is deprecated. Manage keyring files in trusted.gpg.d instead'

  - id: keyserver-failed
    category: network
    title: The GPG key server did not deliver the key
    advice: Re-run, or keep the key in the repository or fetch it over HTTPS from its owner.
    priority: 27
    transient: true
    match:
      - text: keyserver receive failed
      - text: keyserver timed out
      - text: keyserver communications error
    examples:
      match:
        - 'gpg: keyserver receive failed: Server indicated a failure'
      no_match:
        - 'gpg: requesting key 1A2B3C4D from hkp server keys.example.org'

  - id: system-package-install-failed
    category: dependency
    title: A system package could not be installed
    advice: Look just above for the package and its own error.
    priority: 12
    match:
      - text: Sub-process /usr/bin/dpkg returned an error code
      - text: 'dpkg: error processing'
      - text: 'E: Unable to fetch some archives'
      - text: 'E: Failed to fetch '
      - regex: '^E: (?:The value |The method driver |Malformed |The list of sources|Conflicting values|Packages were downgraded|Unable to parse package|Type ''|Invalid archive|Internal Error)'
    unless:
      - regex: 'Connection failed \[IP|Error reading from server|Undetermined Error'
    examples:
      match:
        - 'E: Sub-process /usr/bin/dpkg returned an error code (1)'
      no_match:
        - 'invoke-rc.d: policy-rc.d denied execution of start.'

  - id: version-already-published
    category: config
    title: This version is already published
    advice: Raise the version, or skip the upload when it exists.
    priority: 37
    match:
      - text: cannot publish over the previously published version
      - text: File already exists. See
      - text: 400 File already exists
      - text: Repushing of gem versions is not allowed
      - text: Repository does not allow updating assets
      - text: EPUBLISHCONFLICT
      - regex: 'crate (?:version `[^`]+` is already uploaded|\S+@\S+ already exists on)'
    examples:
      match:
        - 'npm error You cannot publish over the previously published versions: 1.4.0.'
      no_match:
        - Publishing version 1.4.0

  - id: registry-login-failed
    category: auth
    title: The package registry refused the job's credentials
    advice: Check that the job has a token for this registry and that it has not expired. Jobs for forks usually get no secrets.
    priority: 39
    match:
      - text: code ENEEDAUTH
      - text: code EOTP
      - text: 'Unable to authenticate, need:'
      - text: Invalid or non-existent authentication information
      - text: Trusted publishing exchange failure
      - text: EINVALIDNPMTOKEN
      - text: ENONPMTOKEN
      - text: Invalid authentication (as an
      - text: 'Authentication is required for '
      - text: Bad username or password for
      - text: no token found, please run `cargo login`
      - text: Could not authenticate against
      - text: You must be logged in to publish
      - text: you don't seem to be an owner
      - text: You do not have permission to publish
      - text: isn't allowed to upload to project
    examples:
      match:
        - npm error code ENEEDAUTH
      no_match:
        - npm notice Publishing with tag latest and public access

  - id: package-install-failed
    category: dependency
    title: Installing the dependencies failed
    advice: The package manager's message nearby says which package and why.
    priority: 11
    match:
      - text: 'critical libmamba '
      - text: 'ERROR: Could not install packages due to'
      - text: 'error: Failed to prepare distributions'
      - text: 'error: Failed to install: '
      - text: 'CondaEnvException: Pip failed'
      - regex: '\bLinkError: .*(?:post|pre)-link'
      - text: could not install deps
      - text: 'error: failed to load source for dependency'
      - text: 'error An unexpected error occurred: "http'
      - regex: '\bConda(?:Multi|Value|OS|IO|Upgrade|Env|File\w*|Dependency|Import|Index|Runtime|History)?Error: \w'
      - regex: 'error: failed to get `[^`]+` as a dependency'
      - text: Poetry installation failed
      - text: Couldn't install package
      - text: Failed to read `--find-links`
      - text: 'error: Failed to download distributions'
      - text: 'error: Failed to generate package metadata for'
      - text: 'RemoveError: '''
      - text: 'ClobberError: '
      - text: An error occurred while installing package '
      - text: Locking Failed!
      - regex: 'npm (?:ERR!|error) code (?:EEXIST|EINVALIDTAGNAME|EINVALIDPACKAGENAME|EMISSINGARG|ENOLOCAL|ELOCKVERIFY)\b'
      - text: git dep preparation failed
      - text: couldn't be built successfully (exit code
      - regex: '\bERR_PNPM_(?:PREPARE_PACKAGE|IGNORED_BUILDS|PATCH_FAILED|LINKING_FAILED|BROKEN_LOCKFILE|UNEXPECTED_STORE|SPEC_NOT_SUPPORTED)'
      - regex: 'ERROR: (?:compilation|configuration|lazy loading) failed for package'
      - text: Chocolatey installed 0/
      - regex: '\bconda_build\.exceptions\.\w+: '
      - regex: '^error +libmamba \w'
      - regex: 'ERROR: (?:Wheel ''[^'']+'' located at|Cannot uninstall |Cannot install |Failed to build ''|''pip wheel'' requires|For req: |Some build dependencies for)'
      - text: 'error: Distribution not found at'
      - text: 'error: Failed to uninstall'
      - text: 'The wheel is invalid: '
      - regex: '^ERROR: +(?:While executing gem|Error installing \S+:)'
      - regex: '\b(?:Gem|Bundler)::(?:Dependency|Install|Resolver|Gem|Git|Path|Version|Production)\w*[:)]'
      - text: 'bundler: failed to load command: '
      - regex: '\bERR_PNPM_[A-Z_]*(?:VERSION|RESOL|PEER|LOCKFILE|TARBALL|PATCH|CATALOG|STORE)[A-Z_]*\b'
      - regex: '\berror NU\d{4}: '
      - text: Some Enforcer rules have failed
      - regex: '^\s*> Could not resolve [\w.-]+:[\w.-]+:\S+\.$'
      - regex: '^Solving environment: (?:\.\.\.working\.\.\. )?failed$'
    examples:
      match:
        - 'CondaEnvException: Pip failed'
        - 'CondaOSError: OS error: failed to link'
        - 'ERROR:  Error installing rails:'
      no_match:
        - Successfully installed attrs-23.2.0
        - 'Solving environment: failed with initial frozen solve. Retrying with flexible solve.'
