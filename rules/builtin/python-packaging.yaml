# pip, conda, uv, Poetry and building Python packages.
version: 1
rules:
  - id: python-package-not-found
    category: dependency
    title: Python package `{{package}}` has no installable version
    advice: Check the name and version, and that a release exists for this Python version and platform in the index that the job uses.
    priority: 39
    match:
      - regex: 'Could not find a version that satisfies the requirement (?P<package>[\w.-]+)'
      - regex: 'No matching distribution found for (?P<package>[\w.-]+)'
      - regex: 'Could not find a version that matches (?P<package>[\w.-]+)'
      - regex: 'Unable to find installation candidates for (?P<package>[\w.-]+)'
      - regex: 'depends on (?P<package>[\w.-]+) \(.*\) which doesn''t match any versions'
      - regex: 'Because (?P<package>[\w.-]+) was not found in the package registry'
      - regex: 'Because there is no version of (?P<package>[\w.-]+)'
      - regex: 'Could not find a matching version of package (?P<package>[\w.-]+)'
      - regex: 'Could not find suitable distribution for Requirement\.parse\(''(?P<package>[\w.-]+)'
      - regex: 'No (?:distributions at all|local packages or (?:working )?download links) found for (?P<package>[\w.-]+)'
      - regex: '404 Client Error: Not Found for url: \S+/simple/(?P<package>[\w.-]+)'
      - regex: '^\s+Package (?P<package>[\w.-]+) \([\w.+]+\) not found\.'
      - regex: 'Could not find any downloads that satisfy the requirement (?P<package>[\w.-]+)'
      - regex: 'Because (?P<package>[\w.-]+) was not found in the (?:provided package locations|cache)'
      - regex: 'Because there are no versions of (?P<package>[\w.-]+)'
    unless:
      - regex: 'Retrying \(Retry\(total=0|Could not fetch URL .*There was a problem'
        within: 6
    examples:
      match:
        - 'ERROR: Could not find a version that satisfies the requirement attrs==99.0 (from versions: 22.2.0, 23.1.0)'
        - 'ERROR: No matching distribution found for attrs==99.0'
        - '  Package left-pad (1.2.3) not found.'
      no_match:
        - |
          WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'NewConnectionError': /simple/attrs/
          ERROR: No matching distribution found for attrs

  - id: pip-index-unreachable
    category: network
    title: pip could not reach the package index
    advice: Every attempt to connect failed, so the package may well exist. Re-run; if it happens again, check the index URL, DNS, the proxy and certificates.
    priority: 40
    transient: true
    match:
      - sequence:
          - regex: 'Retrying \(Retry\(total=0|Could not fetch URL .*There was a problem'
          - regex: 'Could not find a version that satisfies|No matching distribution found'
        within: 6
    examples:
      match:
        - |
          WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'ConnectTimeoutError': /simple/attrs/
          ERROR: No matching distribution found for attrs
      no_match:
        - |
          WARNING: Retrying (Retry(total=4, connect=None)) after connection broken by 'ConnectTimeoutError': /simple/attrs/
          Collecting attrs

  - id: python-dependency-conflict
    category: dependency
    title: Python requirements conflict
    advice: No set of versions satisfies all of them. The message names the requirements that clash; loosen or change one.
    priority: 38
    match:
      - text: package versions have conflicting dependencies
      - text: ResolutionImpossible
      - text: ResolutionTooDeep
      - text: 'error: resolution-too-deep'
      - text: No solution found when resolving
      - text: version solving failed
      - text: SolverProblemError
      - text: Your dependencies could not be resolved
      - text: requirements are unsatisfiable
      - text: Double requirement given
      - text: incompatible versions in the resolved dependencies
      - text: Unable to find a resolution
      - text: Requirements contain conflicting
      - text: 'The conflict is caused by:'
      - text: failed to solve the pypi requirements
      - text: dependency resolution exceeded maximum depth
      - text: are incompatible with the declared conflicts
    examples:
      match:
        - 'ERROR: Cannot install shop and attrs==19.1.0 because these package versions have conflicting dependencies.'
        - '  × No solution found when resolving dependencies:'
      no_match:
        - "ERROR: pip's dependency resolver does not currently take into account all the packages that are installed."

  - id: python-version-unsupported
    category: dependency
    title: A package does not support this Python version
    advice: Run the job on a Python version that the package supports, or pin a release that supports this one.
    priority: 40
    match:
      - text: requires a different Python
      - text: Cannot install on Python version
      - text: is not compatible with some of the required packages Python requirement
      - text: incompatible with the project's Python requirement
      - text: is newer than PyO3's maximum supported version
      - regex: 'Current Python version \(.*\) is not allowed by the project'
      - regex: "requires Python '[^']+' but the running Python is"
      - text: Poetry was unable to find a compatible version
      - text: is not compatible with the locked Python requirement
      - text: is incompatible with the `requires-python`
      - text: This script does not work on Python
      - regex: '(?:Error|ERROR|Exception)\b.*\bPython (?:version )?(?:>= ?)?\d\.\d+\S* (?:or (?:higher|later|newer|above) )?(?:is )?required'
      - regex: '(?:Error|ERROR|Exception)\b.*\brequires Python (?:version )?(?:>= ?)?\d\.\d'
    examples:
      match:
        - "ERROR: Package 'shop' requires a different Python: 3.8.18 not in '>=3.10'"
        - 'RuntimeError: Python version >= 3.10 required.'
      no_match:
        - 'ERROR: Ignored the following versions that require a different python version: 2.1.0 Requires-Python >=3.10'

  - id: python-wheel-unsupported
    category: dependency
    title: A package has no wheel for this platform
    advice: Choose a version that is built for this Python version, system and processor, or allow a build from source.
    priority: 39
    match:
      - text: is not a supported wheel on this platform
      - text: have a source distribution or wheel for the current platform
      - text: has no wheels with a matching
      - text: has no usable wheels
      - text: dependency is incompatible with the current platform
    examples:
      match:
        - 'ERROR: fast-1.0-cp39-cp39-win_amd64.whl is not a supported wheel on this platform.'
      no_match:
        - Using cached fast-1.0-cp312-cp312-manylinux_2_17_x86_64.whl

  - id: python-package-build-failed
    category: dependency
    title: Package `{{package}}` failed to build
    advice: The build's own error is above. Pin a version that has a wheel for this Python, or install the compiler and headers it needs.
    priority: 13
    match:
      - regex: 'Failed building (?:wheel|editable) for (?P<package>[\w.-]+)'
      - regex: 'Could not build wheels for (?P<package>[\w.-]+)'
      - regex: 'Failed to (?:download and )?build:? `(?P<package>[\w.-]+)'
      - regex: 'Failed to build installable wheels for some pyproject\.toml based projects(?: \((?P<package>[\w.-]+))?'
      - regex: '(?:Getting requirements to build \w+|Preparing (?:editable )?metadata \(.*\)|python setup\.py egg_info) did not run successfully'
      - text: 'error: metadata-generation-failed'
      - text: 'error: legacy-install-failure'
      - text: python setup.py egg_info" failed with error code
      - text: Backend subprocess exited when trying to invoke
      - text: ChefBuildError
      - text: 'Build backend failed to '
      - text: The build backend returned an error
      - regex: 'Building (?:wheel|editable) for (?P<package>[\w.-]+) \(.*\) did not run successfully'
      - text: 'error: subprocess-exited-with-error'
      - text: 'ERROR: Command errored out with exit status'
      - text: not supporting PEP 517 builds
      - text: maturin failed
      - regex: 'Running setup\.py install for (?P<package>[\w.-]+)(?: \.\.\. error| did not run)'
    unless:
      - regex: 'Successfully installed '
        within: 12
    examples:
      match:
        - 'ERROR: Failed building wheel for psycopg2'
      no_match:
        - "Building wheel for psycopg2 (setup.py): finished with status 'done'"

  - id: python-build-tool-missing
    category: dependency
    title: A tool needed to build a Python package is missing
    advice: Install the compiler or development package that the message names, or pin a version that has a wheel.
    priority: 38
    match:
      - text: pg_config executable not found
      - text: mysql_config not found
      - text: Can not find valid pkg-config name
      - text: or greater is required. Get it with
      - text: can't find Rust compiler
      - text: Cargo, the Rust package manager, is not installed
      - text: Unable to find vcvarsall.bat
      - text: invalid command 'bdist_wheel'
      - text: libxml2 and libxslt development packages
      - text: CMake must be installed to build
      - regex: "error: command '[^']+' failed: No such file"
      - regex: "unable to execute '[^']+': No such file"
      - regex: 'headers or library files could not be found for \w'
    examples:
      match:
        - 'Error: pg_config executable not found.'
        - "error: command 'gcc' failed: No such file or directory"
      no_match:
        - running bdist_wheel

  - id: python-project-invalid
    category: config
    title: The Python project's metadata or requirements are not valid
    advice: Fix the entry that the message names in `pyproject.toml`, `setup.cfg` or the requirements file.
    priority: 35
    match:
      - text: 'ERROR: Invalid requirement:'
      - text: does not appear to be a Python project
      - text: Neither 'setup.py' nor 'pyproject.toml' found
      - text: Multiple top-level packages discovered
      - text: Multiple top-level modules discovered
      - text: invalid pyproject.toml config
      - text: 'configuration error: `'
      - text: The Poetry configuration is invalid
      - text: Poetry could not find a pyproject.toml
      - text: No `pyproject.toml` found
      - text: 'Failed to parse: `pyproject.toml`'
      - text: Unable to determine which files to ship
      - text: No file/folder found for package
      - text: is not a valid editable requirement
      - text: Could not open requirements file
      - text: Hashes are required in --require-hashes mode
      - text: unable to detect version for
      - regex: 'error in \S+ setup command: '
      - text: libmamba Error parsing version
      - text: InvalidVersionSpec
      - text: EnvironmentFileNotFound
      - text: Malformed version string
      - text: packaging.version.InvalidVersion
      - text: packaging.requirements.InvalidRequirement
      - text: Failed to parse `uv.lock`
      - text: No `project` table found in
      - regex: '(?:Extra|Group) `[^`]+` is not defined in'
      - text: Dependency group(s) not found
      - text: Readme file does not exist
      - text: Invalid script entry point
      - text: Couldn't parse requirement in
      - text: is not a valid wheel filename
      - text: 'ERROR: Invalid wheel filename'
      - text: cannot be a direct reference unless field
      - regex: 'error: package directory ''[^'']+'' does not exist'
      - text: In --require-hashes mode, all requirements must
      - text: 'Failed to parse entry: `'
      - text: 'InvalidDistribution: '
      - text: Invalid dash-separated key
      - text: 'ERROR: You must give at least one requirement to install'
      - text: 'ERROR: Constraints cannot have extras'
      - text: 'SpecNotFound: '
      - text: 'InvalidMatchSpec: '
      - text: EnvironmentFileExtensionNotValid
      - regex: 'Required (?:uv )?version `[^`]+` does not match the running version'
      - text: has syntax errors in markup and would not be rendered
    examples:
      match:
        - "error: Multiple top-level packages discovered in a flat-layout: ['shop', 'data']."
      no_match:
        - "Preparing metadata (pyproject.toml): finished with status 'done'"

  - id: python-environment-unusable
    category: config
    title: The Python environment is missing or not usable
    advice: Create a virtual or conda environment in an empty folder, and activate it before this step.
    priority: 36
    match:
      - text: 'error: externally-managed-environment'
      - text: No virtual environment found
      - text: Could not find an activated virtualenv
      - text: is externally managed, and indicates
      - text: EnvironmentNameNotFound
      - text: EnvironmentLocationNotFound
      - text: Could not find conda environment
      - text: Run 'conda init' before
      - text: not been properly configured to use 'conda activate'
      - text: libmamba Shell not initialized
      - text: Non-conda folder exists at prefix
      - text: The given prefix does not exist
      - text: No prefix found at
      - text: 'CondaValueError: prefix already exists'
      - text: Can not perform a '--user' install
      - text: Failed to inspect Python interpreter
      - text: Broken virtual environment
      - text: 'error: A virtual environment already exists at'
      - text: NoBaseEnvironmentError
      - text: DirectoryNotACondaEnvironmentError
      - text: cannot be used because it is not a valid Python environment
      - text: libmamba No target prefix specified
      - text: 'Fatal error in launcher: Unable to create process'
    examples:
      match:
        - 'error: externally-managed-environment'
      no_match:
        - 'Creating virtual environment at: .venv'

  - id: pip-cannot-uninstall
    category: dependency
    title: pip cannot replace a package that the system installed
    advice: Install into a virtual environment, so that the system's packages stay out of the way.
    priority: 34
    match:
      - text: It is a distutils installed project
      - text: 'error: uninstall-distutils-installed-package'
      - text: 'error: uninstall-no-record-file'
      - text: RECORD file not found
    examples:
      match:
        - "ERROR: Cannot uninstall 'PyYAML'. It is a distutils installed project and thus we cannot accurately determine which files belong to it."
      no_match:
        - Successfully uninstalled PyYAML-5.4.1

  - id: conda-unsatisfiable
    category: dependency
    title: The conda environment cannot be solved
    advice: The message lists the packages that clash. Loosen or change their pins, and check the channels and the platform.
    priority: 38
    match:
      - text: UnsatisfiableError
      - text: Could not solve for environment specs
      - text: Encountered problems while solving
      - text: Cannot solve the request because of
      - text: failed to solve the conda requirements
      - text: DependencyNeedsBuildingError
      - text: Unsatisfiable dependencies for platform
      - text: specifications were found to be incompatible
      - text: which conflicts with any installable versions
      - text: is not installable because
    unless:
      - *retrying
    examples:
      match:
        - error    libmamba Could not solve for environment specs
      no_match:
        - 'Solving environment: failed with initial frozen solve. Retrying with flexible solve.'

  - id: conda-package-not-found
    category: dependency
    title: A conda package is not in the channels
    advice: Check its name and version, and that the job's channels have it for this platform.
    priority: 38
    match:
      - text: PackagesNotFoundError
      - text: ResolvePackageNotFound
      - text: does not exist (perhaps a typo or a missing channel)
      - text: Packages missing in current channels
    examples:
      match:
        - 'PackagesNotFoundError: The following packages are not available from current channels:'
      no_match:
        - 'The following packages will be downloaded:'

  - id: conda-channel-refused
    category: service
    title: A conda channel cannot be used
    advice: Check the channel's name and the job's access to it, or switch to another channel.
    priority: 33
    match:
      - text: UnavailableInvalidChannel
      - text: CondaToSNonInteractiveError
      - text: Terms of Service have not been accepted
    examples:
      match:
        - 'CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels.'
      no_match:
        - 'Channels: conda-forge'

  - id: package-cache-corrupt
    category: infrastructure
    title: The package cache is damaged
    advice: Clear the package manager's cache on the agent and re-run. Parallel jobs should not share one cache.
    priority: 32
    transient: true
    match:
      - text: CondaVerificationError
      - text: Cannot find a valid extracted directory cache
      - text: 'Found incorrect download:'
      - text: Could not read workspace metadata from
      - text: Gradle's dependency cache may be corrupt
      - text: cb() never called
      - text: Exit handler never called
      - text: code ENOTEMPTY
      - text: CorruptedEnvironmentError
      - text: libmamba Package cache error
      - text: Error when extracting package
      - text: Failed to deserialize cache entry
      - text: Failed to read from the distribution cache
      - text: Incorrect integrity when fetching from the cache
      - text: Corrupt serialized resolution result
    unless:
      - *warning
    examples:
      match:
        - 'CondaVerificationError: The package for numpy located at /opt/conda/pkgs/numpy-1.26.4 appears to be corrupted.'
      no_match:
        - 'Verifying transaction: done'
