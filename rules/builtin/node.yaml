# Node.js, its package managers, TypeScript and bundlers.
version: 1
rules:
  - id: node-missing-module
    category: dependency
    title: Missing module `{{module}}`
    advice: Add the package to `package.json` and the lock file, and check that the job installs it. A workspace package may need building first.
    priority: 38
    match:
      - regex: 'Cannot find (?:module|package) [''"](?P<module>[@\w][\w@./-]*)[''"]'
      - regex: '(?:Can''t|Cannot|Could not) resolve [''"](?P<module>[@\w][\w@./-]*)[''"](?: in | from |$)'
      - regex: '[Ff]ailed to resolve (?:import|entry for package) "(?P<module>[@\w][\w@./-]*)"'
      - regex: 'Cannot find module (?P<module>@[\w./-]*\w)'
      - regex: 'Unable to resolve module (?P<module>[@\w][\w@./-]*) from'
      - regex: 'ESLint couldn''t find the (?:plugin|config) "(?P<module>[^"]+)"'
      - regex: "Failed to load (?:plugin|parser) '(?P<module>[^']+)' declared in"
      - regex: 'Cannot find module ''[^'']*node_modules[/\\](?P<module>(?:@[\w.-]+[/\\])?[\w.-]+)[^'']*'''
      - regex: 'ERR_PACKAGE_PATH_NOT_EXPORTED'
      - regex: 'Cannot find type definition file for ''(?P<module>[^'']+)'''
      - regex: '\b(?:Preset|Module) (?P<module>[@\w][\w@./-]*) (?:in the \w+ option was not found|not found relative to rootDir)'
      - regex: 'Test environment (?P<module>[@\w][\w@./-]*) cannot be found'
      - regex: 'Could not find the ''(?P<module>[^'':]+)\S*'' builder''s node package'
      - regex: 'Failed to load url (?P<module>[@\w][\w@./-]*) \(resolved id'
      - regex: 'Cannot find dependency ''(?P<module>[^'']+)'''
      - regex: 'Preprocessor dependency "(?P<module>[^"]+)" not found'
      - text: ERR_UNKNOWN_BUILTIN_MODULE
    unless:
      - *warning
      - regex: '[''"]@/'
    examples:
      match:
        - "Error: Cannot find module 'express'"
        - "Module not found: Error: Can't resolve 'lodash/merge' in '/src/app'"
        - 'Error: Cannot find module ''D:\a\app\node_modules\jest\bin\jest.js'''
      no_match:
        - "Error: Cannot find module './cart'"

  - id: node-missing-file
    category: compile
    title: Imported file `{{path}}` not found
    advice: Check the path and its letter case, and that the file is committed or built by an earlier step.
    priority: 35
    match:
      - regex: 'Cannot find module [''"](?P<path>(?:[./~]|@/|\w:\\)[^''"]*)[''"]'
      - regex: '(?:Can''t|Could not) resolve [''"](?P<path>(?:[./~]|@/)[^''"]*)[''"]'
      - regex: '[Ff]ailed to resolve import "(?P<path>(?:[./~]|@/)[^"]*)"'
      - regex: 'Could not locate module (?P<path>\S+) mapped as'
    unless:
      - *warning
      - regex: 'node_modules[/\\][^''"]*[''"]$|\.node[''"]'
    examples:
      match:
        - "Module not found: Error: Can't resolve './Cart' in '/src/app'"
      no_match:
        - "Error: Cannot find module 'express'"

  - id: node-native-module
    category: dependency
    title: A native Node.js module does not fit this platform
    advice: Reinstall dependencies on the job's Node.js version and platform, and do not reuse a `node_modules` cache from another.
    priority: 39
    match:
      - text: was compiled against a different Node.js version
      - text: Could not locate the bindings file
      - text: Module did not self-register
      - text: Node Sass does not yet support your current environment
      - text: Node Sass could not find a binding
      - text: You installed esbuild for another platform
      - text: Cannot find native binding
      - text: No native build was found for platform
      - regex: 'Cannot find module ''[^'']*\.node'''
    examples:
      match:
        - "Error: The module '/src/node_modules/bcrypt/bcrypt.node' was compiled against a different Node.js version using"
      no_match:
        - Rebuilt dependencies successfully

  - id: node-gyp-failed
    category: dependency
    title: A native Node.js add-on failed to build
    advice: The compiler's error is above. Use a version of the package that supports this Node.js, and install Python and a C++ compiler.
    priority: 14
    match:
      - regex: 'gyp ERR! (?:build|configure) error'
      - regex: 'gyp ERR! find (?:Python|VS) .*(?:Could not find|You need to install)'
    unless:
      - regex: 'SKIPPING OPTIONAL DEPENDENCY|This module is OPTIONAL'
        within: 60
    examples:
      match:
        - gyp ERR! build error
      no_match:
        - gyp info ok

  - id: npm-dependency-conflict
    category: dependency
    title: npm dependencies conflict
    advice: The message names the package and the peer version it needs. Change one of the two versions so that they agree.
    priority: 39
    match:
      - regex: 'npm (?:ERR!|error) (?:code ERESOLVE|ERESOLVE )'
      - text: code EOVERRIDE
      - text: code EPEERINVALID
      - text: code ELSPROBLEMS
      - regex: 'ERR_PNPM_PEER_DEP_ISSUES'
    examples:
      match:
        - npm error ERESOLVE unable to resolve dependency tree
      no_match:
        - npm warn ERESOLVE overriding peer dependency

  - id: npm-package-not-found
    category: dependency
    title: npm package `{{package}}` has no installable version
    advice: Check the name and version. A private package also needs its registry and token in `.npmrc`.
    priority: 39
    match:
      - regex: 'No matching version found for (?P<package>@?[\w./-]+)'
      - regex: '''(?P<package>@?[\w./-]+)(?:@[^'']*)?'' is not in (?:this|the npm) registry'
      - regex: 'Couldn''t find any versions for "(?P<package>[^"]+)"'
      - regex: 'Couldn''t find package "(?P<package>@?[\w./-]+)'
      - regex: 'npm (?:ERR!|error) code (?:ETARGET|E404|ENOVERSIONS)'
      - text: ': No candidates found'
      - regex: 'An unexpected error occurred: "https?://\S+ Not found"'
      - regex: 'ERR_PNPM_FETCH_404|ERR_PNPM_WORKSPACE_PKG_NOT_FOUND'
      - regex: '\bYN0035: .*(?:Package not found|404)'
    unless:
      - *warning
    examples:
      match:
        - npm error notarget No matching version found for left-pad@^9.0.0.
      no_match:
        - 'npm warn deprecated left-pad@1.3.0: use String.prototype.padStart()'

  - id: node-version-unsupported
    category: dependency
    title: A package does not support this Node.js version or platform
    advice: Run the job on a version that the package supports, or pin a release that supports this one.
    priority: 37
    match:
      - text: The engine "node" is incompatible with this module
      - text: digital envelope routines::unsupported
      - text: 'ReferenceError: primordials is not defined'
      - text: requires a minimum Node.js version
      - text: requires at least Node.js
      - text: code EUNSUPPORTEDPROTOCOL
      - regex: 'npm (?:ERR!|error) code (?:EBADENGINE|EBADPLATFORM|ENOTSUP)'
      - regex: 'You are using Node\.js [\d.]+ .*is required'
      - regex: 'ERR_PNPM_UNSUPPORTED_ENGINE|ERR_PNPM_BAD_PM_VERSION|ERR_OSSL_EVP_UNSUPPORTED'
      - regex: 'requires (?:Node|node)(?:\.js)? (?:version )?[>v^]*=? ?\d.*(?:[Pp]lease (?:upgrade|update)|current|[Yy]ou are)'
      - text: 'ReferenceError: structuredClone is not defined'
      - text: Found incompatible module
    unless:
      - *warning
    examples:
      match:
        - 'error shop@1.0.0: The engine "node" is incompatible with this module. Expected version ">=20". Got "18.19.0"'
      no_match:
        - npm warn EBADENGINE Unsupported engine {

  - id: npm-script-missing
    category: config
    title: Missing package script `{{script}}`
    advice: Add the script or correct its name, and check the job's working directory.
    priority: 37
    match:
      - regex: '(?:ERR!|error|ERR_PNPM_NO_SCRIPT) +[Mm]issing script: "?(?P<script>[\w:.-]+)'
      - regex: 'Couldn''t find a script named "(?P<script>[^"]+)"'
      - regex: 'error: Script not found "(?P<script>[^"]+)"'
      - text: 'Error: no test specified'
    unless:
      - regex: '\becho\b'
    examples:
      match:
        - 'npm error Missing script: "lint"'
      no_match:
        - '> echo "Error: no test specified" && exit 1'

  - id: node-project-invalid
    category: config
    title: The package manager or its command does not fit the project
    advice: Use the package manager and version that package.json names, from the folder that holds it.
    priority: 31
    match:
      - regex: 'This project is configured to use (?:yarn|pnpm|npm|bun)\b'
      - text: This project's package.json defines "packageManager
      - text: Couldn't find a package.json file in
      - text: 'Usage Error: No project found in'
      - text: No workspaces found
      - regex: '\bERR_PNPM_(?:NO_PKG_MANIFEST|NO_IMPORTER_MANIFEST_FOUND|ADDING_TO_ROOT|INVALID_WORKSPACE_CONFIGURATION|RECURSIVE_RUN_NO_SCRIPT)'
      - text: 'Error: Failed to replace env in config'
      - regex: 'Use "(?:pnpm|yarn|npm)(?: install)?" for installation in this project'
      - text: packages field missing or empty
      - text: This command is not available when running the Angular CLI outside
      - text: Cannot find configuration for task
    examples:
      match:
        - ERROR  This project is configured to use pnpm
      no_match:
        - Using pnpm 9.1.0 from package.json

  - id: node-packages-not-installed
    category: dependency
    title: A package is not installed or not declared
    advice: Run the package manager's install command before this step, and list the package in package.json.
    priority: 33
    match:
      - text: doesn't seem to have been installed - running an install
      - text: Couldn't find the node_modules state file
      - text: but it isn't declared in its dependencies
      - text: but it isn't declared in your dependencies
      - text: Required package missing from disk
    examples:
      match:
        - 'Usage Error: Couldn''t find the node_modules state file - running an install might help'
      no_match:
        - added 312 packages in 4s

  - id: node-module-format
    category: config
    title: CommonJS and ES modules are mixed
    advice: Make `"type"` in `package.json`, the file extensions and the test runner's transform agree, or pin a version of the package in the format you use.
    priority: 32
    match:
      - text: Cannot use import statement outside a module
      - text: is not defined in ES module scope
      - text: Cannot use 'import.meta' outside a module
      - text: "SyntaxError: Unexpected token 'export'"
      - text: Jest encountered an unexpected token
      - regex: 'ERR_REQUIRE_ESM|ERR_UNKNOWN_FILE_EXTENSION|ERR_UNSUPPORTED_DIR_IMPORT'
    examples:
      match:
        - 'SyntaxError: Cannot use import statement outside a module'
      no_match:
        - 'ExperimentalWarning: Importing JSON modules is an experimental feature'

  - id: node-heap-out-of-memory
    category: resource
    title: Node.js ran out of heap memory
    advice: Look for a leak, run fewer workers, or raise the limit with `NODE_OPTIONS=--max-old-space-size`.
    priority: 47
    match:
      - text: JavaScript heap out of memory
      - text: Fatal JavaScript out of memory
      - text: Fatal process out of memory
      - text: Fatal JavaScript invalid size error
      - regex: 'ERR_WORKER_OUT_OF_MEMORY'
    examples:
      match:
        - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
      no_match:
        - 'NODE_OPTIONS: --max-old-space-size=4096'

  - id: node-worker-died
    category: crash
    title: A test worker process died
    advice: Look above for a crash or a call to `process.exit`; with none, suspect the memory limit.
    priority: 29
    match:
      - text: A jest worker process (pid=
      - text: child process exceptions, exceeding retry limit
      - text: Worker exited unexpectedly
      - text: Call retries were exceeded
      - text: Worker forks emitted error
      - text: worker process exited unexpectedly
      - text: The service is no longer running
    examples:
      match:
        - Jest worker encountered 4 child process exceptions, exceeding retry limit
      no_match:
        - A worker process has failed to exit gracefully and has been force exited.

  - id: javascript-config-invalid
    category: config
    title: The JavaScript tool's configuration is not valid
    advice: Correct the option that the message names, or use the tool version that the configuration was written for.
    priority: 31
    match:
      - text: Invalid configuration object.
      - text: Invalid options object.
      - text: Could not find a config file based on provided values
      - text: 'Jest: Failed to parse the TypeScript config file'
      - regex: '\berror TS(?:1800[23]|50(?:23|24|57|58|83)|51(?:0[1-9]|10)|6046|6053): '
    examples:
      match:
        - Invalid configuration object. Webpack was given an option that it does not know.
      no_match:
        - Loaded config from webpack.config.js

  - id: typescript-error
    category: compile
    title: TypeScript error
    advice: Fix the types at the line shown; `tsc --noEmit` lists the errors.
    priority: 30
    match:
      - regex: '\berror TS\d{4,5}: '
      - regex: '^Type error: \w'
      - regex: '\[ERROR\] (?:TS|NG)\d{4,5}: '
      - regex: '\berror NG\d{4}: '
    examples:
      match:
        - "src/cart.ts(14,7): error TS2322: Type 'string' is not assignable to type 'number'."
      no_match:
        - Found 0 errors. Watching for file changes.

  - id: javascript-syntax-error
    category: compile
    title: JavaScript syntax error
    advice: Fix the line shown. If it looks right, check that the job's Node.js version or the bundler's loaders support that syntax.
    priority: 27
    match:
      - regex: 'SyntaxError: (?:\S+: )?(?:Unexpected (?:token|identifier|reserved word|end of input|string|number)|Invalid or unexpected token|Identifier ''\w+'' has already|missing \) after|Missing semicolon|Unterminated )'
      - text: 'Module parse failed: '
      - text: 'Transform failed with '
    unless:
      - regex: 'JSON'
    examples:
      match:
        - "SyntaxError: Unexpected token '??='"
      no_match:
        - 'SyntaxError: Unexpected token ''<'', "<html>" is not valid JSON'

  - id: javascript-missing-export
    category: compile
    title: A module does not export the name `{{name}}`
    advice: Check for a rename or a removal and, if the module is a dependency, its version.
    priority: 30
    match:
      - regex: 'does not provide an export named ''(?P<name>[\w$]+)'''
      - regex: '["''](?P<name>[\w$]+)["''] is not exported (?:by|from) '
      - regex: 'No matching export in "[^"]+" for import "(?P<name>[\w$]+)"'
      - regex: 'Named export ''(?P<name>[\w$]+)'' not found'
    unless:
      - *warning
    examples:
      match:
        - "SyntaxError: The requested module './cart.js' does not provide an export named 'total'"
      no_match:
        - Exported 12 pages

  - id: bundler-build-failed
    category: compile
    title: The JavaScript bundle failed to build
    advice: Fix the first error that the bundler lists.
    priority: 13
    match:
      - regex: '^\s*Failed to compile\.'
      - regex: 'Module build failed(?: \(from|:)'
      - regex: 'compiled with \d+ errors?'
      - regex: 'Build failed with \d+ errors?:'
      - text: 'error during build:'
      - text: Build failed because of webpack errors
      - text: 'SassError: '
    examples:
      match:
        - webpack 5.90.0 compiled with 2 errors in 4120 ms
      no_match:
        - webpack 5.90.0 compiled with 2 warnings in 4120 ms
