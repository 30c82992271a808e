# Python: imports, syntax and the interpreter.
version: 1
rules:
  - id: python-missing-module
    category: dependency
    title: Missing module `{{module}}`
    advice: Add the package that provides it to this environment, or pin a version that still has it. If the module is the project's own, check its name and that the project is installed.
    priority: 45
    match:
      - regex: 'No module named \\?[''"]?(?P<module>[A-Za-z_][\w.]*\w|\w)'
      - regex: 'No module named &#(?:39|x27);(?P<module>[\w.]+)'
      - regex: 'Missing optional dependency ''(?P<module>[\w.-]+)'''
      - regex: 'ImportError: `?Import (?P<module>[\w.-]+)`? failed'
      - regex: 'Error: .*\brequires the (?P<module>[\w.-]+) library but it was not found'
      - regex: 'ImportError: (?P<module>[\w.-]+) is (?:not installed|required (?:for|to) )'
      - regex: 'ImportError: .*\b[Pp]lease (?:install|run:? `?pip install) `?(?:the )?(?P<module>[\w.-]*\w)'
      - regex: 'PackageNotFoundError: (?:No package metadata was found for )?(?P<module>[\w.-]+)$'
      - regex: 'DistributionNotFound: The ''(?P<module>[\w.-]+)'
      - regex: "ImportError: Couldn't import (?P<module>Django)"
      - regex: 'BackendUnavailable: Cannot import ''(?P<module>[\w.]+)'''
      - regex: '\bModuleNotFoundError: \w'
      - regex: 'ImportError: This modeling file requires the following packages'
      - regex: 'ImportError: Using .* requires (?:the )?`?(?P<module>[\w-]+)`?(?:: | package| library|>=)'
      - regex: 'ImportError: .*`?pip install (?:-U |--upgrade )?[''"]?(?P<module>[A-Za-z][\w.-]*\w)'
      - regex: 'Failed to import the required Python library \((?P<module>[\w.-]+)'
      - regex: 'PackageNotFoundError: No package metadata was found for (?P<module>[\w.-]*\w)'
      - text: Error while finding module specification for
      - regex: 'Can''t load plugin: (?P<module>[\w.:]+)'
      - regex: '\wError: .*\b(?:[Pp]ackage|[Mm]odule|[Ll]ibrary) [`''"]?(?P<module>[\w.-]*\w)[`''"]? (?:is not installed|must be installed|is required but not)'
      - regex: 'ImportError: (?:Could not|Cannot|Unable to|Failed to) import (?:the )?[`''"]?(?P<module>[\w.-]*\w)[`''"]? (?:python )?(?:package|library)'
    unless:
      - regex: '^\s*(?:SKIPPED|SKIP|XFAIL)\b|\bSKIPPED \(|\.\.\. skipped\b|\bSkipped: |\bSkipTest: '
      - regex: '\w+Warning: |^\s*(?:raise|except|assert|with|if|elif) |\bmatch='
      - regex: '(?i)falling back to|continuing without|\(optional\)|will (?:be disabled|not be available)'
      - regex: '^\s*(?:WARNING|INFO|DEBUG)[: ]| - (?:WARNING|INFO|DEBUG) - '
      - regex: '\bmissing a dependency\b|Error caught was: '
      - regex: 'Could not load library with AVX\d* support'
        within: 1
      - regex: '\bassert ["''][^"]*No module named[^"]*["''] in '
      - regex: '^\s*(?:Expected r|R)egex: ["'']'
    examples:
      match:
        - "ModuleNotFoundError: No module named 'yaml'"
        - "ModuleNotFoundError: No module named 'shop.cart'; 'shop' is not a package"
        - 'ImportError: No module named setuptools_rust'
        - '/opt/venv/bin/python: No module named pytest'
        - "ImportError: Missing optional dependency 'openpyxl'.  Use pip or conda to install openpyxl."
        - 'importlib.metadata.PackageNotFoundError: No package metadata was found for shop'
        - "pkg_resources.DistributionNotFound: The 'six>=1.10' distribution was not found and is required by shop"
        - "ModuleNotFoundError: Could not import module 'BertModel'. Are this object's requirements defined correctly?"
        - 'ImportError: Could not import the tiktoken package. Install it with `pip install tiktoken`.'
        - 'RuntimeError: The package `lxml` is not installed'
      no_match:
        - "SKIPPED [2] tests/test_plot.py:4: could not import 'bokeh': No module named 'bokeh'"
        - 'except ModuleNotFoundError:'
        - "shop/io.py:9: UserWarning: No module named 'ujson'"
        - No module named 'triton', falling back to eager mode
        - ' Regex: ''No module named acme'''

  - id: python-dependency-api-changed
    category: dependency
    title: Installed package `{{module}}` lacks the name `{{name}}`
    advice: The installed version does not have what the code imports. Pin a version that has it, or use the new name. If the package is this project, check the name.
    priority: 38
    match:
      - regex: 'cannot import name ''(?P<name>\w+)'' from ''(?P<module>[\w.]+)'' \([^)]*(?:site-packages|dist-packages|[/\\]lib[/\\]python3|[/\\]Lib[/\\])'
      - regex: 'AttributeError: module ''(?P<module>numpy|np|pkgutil|collections|inspect|distutils|lib|PIL\.Image|tensorflow[\w.]*|torch[\w.]*|keras[\w.]*|jax[\w.]*|scipy[\w.]*|pandas[\w.]*|pyarrow[\w.]*|setuptools[\w.]*|importlib[\w.]*|configparser|cv2[\w.]*|asyncio|ast|google\.protobuf[\w.]*|pkg_resources[\w.]*|matplotlib[\w.]*|sklearn[\w.]*|triton[\w.]*|numba[\w.]*|cupy[\w.]*|cudf[\w.]*|dask[\w.]*|ml_dtypes|typing|platform|ssl|openai|httpcore|bcrypt|sqlalchemy[\w.]*)'' has no attribute ''(?P<name>\w+)'''
      - regex: 'AttributeError: `(?P<module>np)\.(?P<name>\w+)` was removed in'
      - regex: 'cannot import name ''(?P<name>\w+)'' from ''(?P<module>[\w.]+)'' \(unknown location\)'
      - regex: 'cannot import name ''(?P<name>\w+)'' from ''(?P<module>(?:pip|setuptools|numpy|scipy|pandas|sklearn|torch|tensorflow|keras|jax|transformers|huggingface_hub|pydantic|typing|typing_extensions|collections|werkzeug|jinja2|markupsafe|urllib3|google\.protobuf)(?:\.[\w.]+)?)''$'
      - sequence:
          - regex: '(?:site-packages|dist-packages|/lib/python[23])\S*(?:", line \d+, |:\d+: )in <module>'
          - regex: 'ImportError: cannot import name ''?(?P<name>\w+)''?$'
        within: 3
    unless:
      - regex: '\w+Warning: |^\s*SKIPPED\b'
    examples:
      match:
        - "ImportError: cannot import name 'soft_unicode' from 'markupsafe' (/opt/venv/lib/python3.11/site-packages/markupsafe/__init__.py)"
        - "AttributeError: module 'numpy' has no attribute 'float'."
        - "ImportError: cannot import name 'Mapping' from 'collections'"
      no_match:
        - "ImportError: cannot import name 'total' from 'shop.cart' (/src/shop/cart.py)"

  - id: python-cannot-import-name
    category: test
    title: Cannot import the name `{{name}}`
    advice: The module does not define that name. Check for a rename or a removal and, if the module is a dependency, its version.
    priority: 27
    match:
      - regex: 'ImportError: cannot import name ''?(?P<name>\w+)'
    unless:
      - regex: '\w+Warning: |^\s*SKIPPED\b'
    examples:
      match:
        - "ImportError: cannot import name 'total' from 'shop.cart' (/src/shop/cart.py)"
        - 'ImportError: cannot import name izip'
      no_match:
        - "SKIPPED [1] tests/test_a.py:3: ImportError: cannot import name 'fast'"

  - id: python-circular-import
    category: test
    title: Module `{{module}}` is imported in a circle
    advice: Two modules import each other, or a local file hides a library of the same name. Move the shared code out, import later, or rename the file.
    priority: 40
    match:
      - regex: 'partially initialized module ''(?P<module>[\w.]+)''.*circular import'
    examples:
      match:
        - "ImportError: cannot import name 'db' from partially initialized module 'shop' (most likely due to a circular import) (/src/shop/__init__.py)"
      no_match:
        - '# imported here to avoid a circular import'

  - id: python-relative-import
    category: config
    title: Relative import outside a package
    advice: Run the file as a module (`python -m package.module`), or use an absolute import.
    priority: 35
    match:
      - regex: 'Error: [Aa]ttempted relative import (?:with no known parent|beyond top-level|in non-)'
    examples:
      match:
        - 'ImportError: attempted relative import with no known parent package'
      no_match:
        - 'TID252 is off: relative imports are allowed'

  - id: python-binary-incompatible
    category: dependency
    title: Compiled Python packages do not fit together
    advice: One package was built against another version of NumPy, PyTorch, protobuf or Python than the one installed. Pin versions that match, or rebuild it.
    priority: 44
    match:
      - regex: 'Error: [\w.]+ size changed, may indicate binary incompatibility'
      - regex: 'ImportError: numpy\._?core\.\w+ failed to import'
      - regex: 'Error: module compiled against (?:API|ABI) version'
      - regex: 'TypeError: Descriptors can ?not be created directly'
      - regex: 'VersionError: Detected (?:incompatible|mismatched) Protobuf'
      - regex: 'RuntimeError: operator torchvision::\w+ does not exist'
      - regex: 'ImportError: (?:Python version mismatch|dynamic module does not define|bad magic number)'
      - text: A module that was compiled using NumPy 1.x cannot be run in
      - text: 'AttributeError: _ARRAY_API not found'
      - text: 'RuntimeError: Numpy is not available'
      - text: Importing the numpy C-extensions failed
      - text: Couldn't load custom C++ ops
      - text: were compiled with different CUDA
      - text: 'ImportError: this version of pandas is incompatible with numpy'
      - text: 'generic_type: cannot initialize type'
      - regex: 'generic_type: type "\w+" is already registered'
      - text: but this version of jax requires
      - text: is newer than and incompatible with jax version
      - text: Your currently installed version of Keras is Keras 3
      - text: 'OMP: Error #15: Initializing lib'
      - text: The installed pydantic-core version
      - text: 'PydanticImportError: '
      - text: only a single TORCH_LIBRARY can be used
    examples:
      match:
        - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject'
        - 'TypeError: Descriptors cannot be created directly.'
      no_match:
        - 'RuntimeWarning: numpy.ufunc size changed, may indicate binary incompatibility. Expected 192 from C header, got 216 from PyObject'

  - id: python-version-conflict
    category: dependency
    title: An installed package has the wrong version
    advice: Install the version that the message asks for, or pin the package that asks for it.
    priority: 38
    match:
      - regex: 'pkg_resources\.(?:Contextual)?VersionConflict: '
      - regex: 'ImportError: .* is required for a normal functioning of this module'
      - regex: 'ImportError: .*\b(?:requires|needs) (?:version |[\w-]+ ?>=? ?)''?\d'
      - regex: 'ImportError: \w+ needs NumPy \d'
      - regex: ', but you have [\w.-]+ \d\S*\.$'
      - text: 'ImportError: urllib3 v2'
      - regex: 'requires \S+, which is not installed\.$'
      - text: '''EntryPoints'' object has no attribute'
      - regex: '^\s*AssertionError: \S+/distutils/core\.py$'
    examples:
      match:
        - "pkg_resources.VersionConflict: (pluggy 0.6.0 (/opt/venv/lib), Requirement.parse('pluggy>=0.12'))"
        - "ImportError: Pandas requires version '3.1.0' or newer of 'openpyxl' (version '3.0.9' currently installed)."
        - shop 1.0 has requirement attrs>=23, but you have attrs 21.4.0.
      no_match:
        - shop 1.0 requires attrs>=23, but you have attrs 21.4.0 which is incompatible.

  - id: python-import-error
    category: dependency
    title: A Python import failed
    advice: Check that the package the import needs is installed and that its version fits.
    priority: 16
    match:
      - regex: '\bImportError: \w'
      - regex: '(?:MissingDependency|MissingOptionalDep|NotInstalledError|NotInstalledException|OptionalDependency|OptionalImportError|DependencyMissing)\w*: \S'
      - regex: '(?:Error|Exception): .*\b(?:requires|needs) .{0,60}\bbe installed\b'
      - text: Error loading ASGI app. Could not import
      - regex: '\bno theme named '''
      - regex: 'Config value:? ''(?:plugins|theme|markdown_extensions)''.*(?:is not installed|Unrecognised theme|Failed to load extension)'
      - regex: '\b(?:ExecutableNotFound|TesseractNotFoundError): '
      - regex: '\wError: .*\b(?:(?:should|must|needs? to|has to|may not) be installed|need to (?:have \S+ installed|install)|[Pp]lease install|package is required)\b'
      - regex: '^\s*ModuleNotFoundError$'
      - text: 'ZoneInfoNotFoundError: '
      - regex: '\.BackendUnavailable(?::|$)'
    unless:
      - regex: '\w+Warning: |^\s*(?:SKIPPED|raise|except)\b|\.\.\. skipped\b|Failed to import test module'
    examples:
      match:
        - "ImportError: Unable to find a usable engine; tried using: 'pyarrow', 'fastparquet'."
        - 'acme.errors.MissingOptionalDependency: plotting needs matplotlib'
        - 'RuntimeError: The ''cryptography'' package is required for this login method'
      no_match:
        - 'except ImportError: pass'

  - id: python-syntax-error
    category: compile
    title: Python syntax error
    advice: Fix the line shown. If it looks right, check that the job's Python version supports that syntax.
    priority: 36
    match:
      - regex: '\bSyntaxError: (?:invalid |unexpected (?:EOF|character)|unterminated |unmatched |expected |EOL while|EOF while|Missing parenth|f-string|Non-(?:ASCII|UTF)|non-default|positional argument|cannot assign|can''t assign|future feature|from __future__|closing parenthesis|keyword argument|leading zeros|\(unicode error\)|''[^'']+'' (?:was never closed|outside |not properly))'
      - regex: '\b(?:IndentationError|TabError): \w'
      - regex: '\bSyntaxError: (?:illegal target|duplicate argument|parameter without|name ''\w+'' is|multiple exception types|source code)'
    examples:
      match:
        - "SyntaxError: '(' was never closed"
        - 'IndentationError: unexpected indent'
      no_match:
        - 'shop/a.py:3: SyntaxWarning: invalid escape sequence ''\d'''

  - id: python-memory-error
    category: resource
    title: Python ran out of memory
    advice: Make the data or the number of parallel workers smaller, or give the job more memory.
    priority: 36
    match:
      - regex: '(?:^|\s)MemoryError(?:$|: )'
      - regex: 'ArrayMemoryError: Unable to allocate'
      - regex: "DefaultCPUAllocator: (?:can't allocate|not enough) memory"
      - regex: 'ArrowMemoryError: \w*alloc of size'
    unless:
      - regex: '^\s*(?:raise|except|class)\b'
      - regex: 'DID NOT RAISE'
    examples:
      match:
        - MemoryError
        - 'numpy._core._exceptions._ArrayMemoryError: Unable to allocate 12.0 GiB for an array with shape (40000, 40000) and data type float64'
      no_match:
        - 'except MemoryError:'

  - id: python-recursion-limit
    category: test
    title: Python recursion limit exceeded
    advice: 'Look for the frames that repeat in the traceback: a function calls itself without end.'
    priority: 26
    match:
      - regex: 'Error: maximum recursion depth exceeded'
    examples:
      match:
        - 'RecursionError: maximum recursion depth exceeded while calling a Python object'
      no_match:
        - test_recursion_depth PASSED

  - id: python-text-encoding
    category: test
    title: Text is not in the expected encoding (`{{encoding}}`)
    advice: Pass `encoding=` where the file is opened or written. The default depends on the platform and the locale.
    priority: 22
    match:
      - regex: 'Unicode(?:De|En)codeError: ''(?P<encoding>[\w-]+)'' codec can''t'
    examples:
      match:
        - "UnicodeDecodeError: 'charmap' codec can't decode byte 0x9d in position 311: character maps to <undefined>"
      no_match:
        - 'except UnicodeDecodeError:'

  - id: python-missing-file
    category: config
    title: Missing file `{{path}}`
    advice: Check that the file is committed or made by an earlier step, and that the path is right for the job's working directory.
    priority: 18
    match:
      - regex: 'Error: \[Errno 2\] [^:]+: b?''(?P<path>[^'']+)'''
      - regex: 'FileNotFoundError: \[WinError [23]\]'
      - regex: 'FileNotFoundError: \w'
    unless:
      - *source-code
      - *warning
      - regex: 'Could not install packages due to'
    examples:
      match:
        - "FileNotFoundError: [Errno 2] No such file or directory: 'data/rates.csv'"
      no_match:
        - 'with pytest.raises(FileNotFoundError):'

  - id: python-interpreter-missing
    category: config
    title: Python interpreter `{{python}}` not found
    advice: Install that Python version on the agent, or take it out of the list of environments.
    priority: 42
    match:
      - regex: 'InterpreterNotFound: (?P<python>[\w.-]+)'
      - regex: 'could not find python interpreter (?:with spec\(s\):|matching any of the specs) (?P<python>[\w.-]+)'
      - regex: "failed to find interpreter for .*python_spec='(?P<python>[^']+)'"
      - regex: 'No interpreter found for (?:Python |executable name )?`?(?P<python>[\w.<>=]+)'
      - regex: "pyenv: version `(?P<python>[^']+)' is not installed"
      - regex: 'The version ''(?P<python>[^'']+)'' with architecture ''\w+'' was not found'
      - regex: 'Python interpreter (?P<python>\S+) not found'
      - regex: 'Warning: Python (?P<python>[\d.]+) was not found on your system'
        on_warning: true
      - text: Python was not found; run without arguments
      - text: No suitable Python runtime found
      - regex: 'No download found for request: (?P<python>\S+)'
      - regex: 'Could not find the python executable (?P<python>\S+)'
      - regex: 'python-build: definition not found: (?P<python>\S+)'
      - regex: 'Version (?P<python>[\d.]+) with arch \w+ not found'
      - regex: 'No Python at ''"?(?P<python>[^''"]+)'
    unless:
      - regex: '^\s*SKIPPED:|\bskipped(?: because|:)'
    examples:
      match:
        - 'ERROR:  py38: InterpreterNotFound: python3.8'
        - 'error: No interpreter found for Python 3.14 in managed installations or search path'
        - "Error: The version '3.1' with architecture 'x64' was not found for Ubuntu 24.04."
      no_match:
        - 'SKIPPED:  py38: InterpreterNotFound: python3.8'

  - id: python-broken-install
    category: config
    title: The Python installation cannot start
    advice: Unset `PYTHONHOME` and `PYTHONPATH`, or recreate the virtual environment with a complete Python.
    priority: 38
    match:
      - regex: 'Fatal Python error: (?:init_\w+|Py_Initialize|initfsencoding|Failed to import encodings)'
      - text: was not created successfully because ensurepip is not
    examples:
      match:
        - 'Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding'
      no_match:
        - 'Fatal Python error: Aborted'

  - id: python-fatal-error
    category: crash
    title: Python crashed (`{{reason}}`)
    advice: Native code brought the interpreter down. The top frame of the dump shows the call; check the extension it enters and that extension's version.
    priority: 38
    match:
      - regex: 'Fatal Python error: (?P<reason>Segmentation fault|Aborted|Bus error|Illegal instruction|Floating.point exception)'
      - regex: 'Windows fatal exception: (?P<reason>access violation|stack overflow)'
      - regex: 'Fatal Python error: \w'
    unless:
      - regex: 'Fatal Python error: (?:init_|Py_Initialize|initfsencoding|Failed to import)'
    examples:
      match:
        - 'Fatal Python error: Aborted'
        - 'Windows fatal exception: access violation'
      no_match:
        - test_fatal_error_is_logged PASSED

  - id: python-worker-died
    category: crash
    title: A worker process died
    advice: A child process ended without reporting. Look above for a segfault or an abort; with none, suspect the memory limit.
    priority: 30
    match:
      - regex: 'worker ''?gw\d+''? crashed while running'
      - regex: '\[gw\d+\] node down: Not properly terminated'
      - regex: '(?:BrokenProcessPool|TerminatedWorkerError|WorkerLostError|KilledWorker|DeadKernelError|WorkerCrashedError|RayActorError|ActorDiedError): \S'
      - regex: 'DataLoader worker \(pid\(s\) [\d, ]+\) exited unexpectedly'
      - text: Python worker exited unexpectedly (crashed)
      - text: Kernel died while waiting for execute reply
      - text: 'EngineDeadError: '
      - regex: '\b(?:ProcessExitedException|NodeDiedError|OwnerDiedError|ProcessExpired): \S'
      - text: A process in the process pool was terminated abruptly
      - text: Unexpectedly no active workers available
    examples:
      match:
        - worker 'gw3' crashed while running 'tests/test_mesh.py::test_big'
        - 'concurrent.futures.process.BrokenProcessPool: A process in the process pool was terminated abruptly while the future was running or pending.'
      no_match:
        - '[gw3] [ 40%] PASSED tests/test_pool.py::test_worker_crashed'

  - id: django-misconfigured
    category: config
    title: Django is not configured
    advice: Set `DJANGO_SETTINGS_MODULE`, and the setting or variable that the message names, for this job.
    priority: 32
    match:
      - regex: '(?:ImproperlyConfigured|AppRegistryNotReady|decouple\.UndefinedValueError): \w'
      - text: 'SystemCheckError: System check identified some issues'
    examples:
      match:
        - 'django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty.'
      no_match:
        - System check identified no issues (0 silenced).
