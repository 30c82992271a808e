# Ruby, PHP, .NET, Perl, R, Swift, Dart and others.
version: 1
rules:
  - id: ruby-missing-library
    category: dependency
    title: Missing Ruby library `{{library}}`
    advice: Add the gem to the `Gemfile`, and run the command with `bundle exec`. If the file is the project's own, check its path.
    priority: 38
    match:
      - regex: 'cannot load such file -- (?P<library>[\w./-]+)'
      - regex: 'Could not find gem ''(?P<library>[\w.-]+)'
      - regex: 'can''t find gem (?P<library>[\w.-]+) \('
      - regex: 'Could not find (?P<library>[\w.-]+?)-\d\S*(?:, \S+)* in (?:any of the sources|locally installed gems)'
      - regex: 'Could not find ''(?P<library>[\w.-]+)'' \(.*(?:among|required by)'
      - regex: 'Could not find a valid gem ''(?P<library>[\w.-]+)'''
      - regex: '(?P<library>[\w.-]+) is not part of the bundle'
      - text: Bundler::GemNotFound
      - text: Gem::MissingSpecError
      - text: is not yet checked out. Run `bundle install`
      - text: Install missing gem executables with
    unless:
      - *warning
    examples:
      match:
        - "kernel_require.rb:85:in `require': cannot load such file -- rack/test (LoadError)"
      no_match:
        - Using rack-test 2.1.0

  - id: ruby-gem-conflict
    category: dependency
    title: Gem or Ruby versions conflict
    advice: The message lists the requirements that clash. Change one, or run the job on a Ruby version that they support.
    priority: 37
    match:
      - regex: '[Cc]ould not find compatible versions'
      - text: version solving has failed
      - text: requires Ruby version
      - text: but your Gemfile specified
      - text: but your Gemfile requires
      - text: Gem::ConflictError
      - text: You have already activated
      - text: requires RubyGems version
      - text: Your bundle is locked to
      - text: You must use Bundler 2 or greater
      - text: Gem::MissingSpecVersionError
      - text: which is incompatible with the current version, ruby
    examples:
      match:
        - 'Bundler could not find compatible versions for gem "rack":'
      no_match:
        - Bundle complete! 12 Gemfile dependencies, 48 gems now installed.

  - id: ruby-gem-build-failed
    category: dependency
    title: A gem's native extension failed to build
    advice: The compiler's error follows. Install the development package that it needs, or use a gem version that supports this Ruby.
    priority: 18
    match:
      - text: Failed to build gem native extension
      - text: and Bundler cannot continue
    examples:
      match:
        - 'Gem::Ext::BuildError: ERROR: Failed to build gem native extension.'
      no_match:
        - Building native extensions. This could take a while...

  - id: script-syntax-error
    category: compile
    title: Syntax error
    advice: Fix the line shown. If it looks right, check that the job's language version supports that syntax.
    priority: 30
    match:
      - text: syntax error, unexpected
      - text: 'PHP Parse error: '
      - regex: '\.rb:\d+: syntax errors? found'
      - regex: 'syntax error at \S+ line \d+, '
      - text: requires explicit package name
    examples:
      match:
        - "app/cart.rb:14: syntax error, unexpected end-of-input, expecting `end'"
        - "PHP Parse error:  Unclosed '{' on line 9 in /src/Cart.php on line 14"
      no_match:
        - No syntax errors detected in src/Cart.php

  - id: composer-unresolvable
    category: dependency
    title: Composer cannot resolve the requirements
    advice: The numbered problems name the package, PHP version or extension at fault. Change the constraint, or install what is missing.
    priority: 37
    match:
      - text: could not be resolved to an installable set of packages
      - text: lock file does not contain a compatible set of packages
      - text: Composer detected issues in your platform
      - text: it is missing from your system
      - text: does not satisfy that requirement
    examples:
      match:
        - Your requirements could not be resolved to an installable set of packages.
      no_match:
        - Nothing to install, update or remove

  - id: php-missing-class
    category: dependency
    title: Missing PHP class or file `{{name}}`
    advice: Check its name and namespace, and that Composer installed its package and built the autoloader.
    priority: 27
    match:
      - regex: '(?:Error|error): +(?:Class|Interface|Trait) ["''](?P<name>[\w\\]+)["''] not found'
      - regex: "Failed opening required '(?P<name>[^']+)'"
    examples:
      match:
        - 'PHP Fatal error:  Uncaught Error: Class "Shop\Cart" not found in /src/index.php:14'
      no_match:
        - Generated autoload files containing 412 classes

  - id: php-out-of-memory
    category: resource
    title: PHP reached its memory limit
    advice: Look for a leak or a loop, or raise `memory_limit`.
    priority: 44
    match:
      - regex: 'Allowed memory size of \d+ bytes exhausted'
    examples:
      match:
        - 'PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes)'
      no_match:
        - 'Time: 00:04.120, Memory: 128.00 MB'

  - id: php-fatal-error
    category: test
    title: PHP fatal error
    advice: Fix the line that the message names.
    priority: 16
    match:
      - text: 'PHP Fatal error: '
      - text: 'Fatal error: Uncaught '
    examples:
      match:
        - 'PHP Fatal error:  Uncaught TypeError: total(): Argument #1 must be of type int'
      no_match:
        - 'PHP Deprecated:  Creation of dynamic property is deprecated'

  - id: dotnet-compile-error
    category: compile
    title: '.NET compile error'
    advice: Fix the first error listed. A missing type or namespace may mean a missing reference.
    priority: 30
    match:
      - regex: ': error (?:CS|FS|BC)\d{4,5}: '
    examples:
      match:
        - "Cart.cs(14,9): error CS0103: The name 'total' does not exist in the current context"
      no_match:
        - "Cart.cs(14,9): warning CS0168: The variable 'total' is declared but never used"

  - id: nuget-restore-failed
    category: dependency
    title: NuGet cannot restore a package
    advice: Check the package's name and version, its target frameworks, and the feeds that the job uses.
    priority: 31
    match:
      - regex: '\berror NU1[1267]0\d\b'
    unless:
      - *warning
    examples:
      match:
        - 'Shop.csproj : error NU1101: Unable to find package Shop.Rates. No packages exist with this id in source(s): feed'
      no_match:
        - 'Shop.csproj : warning NU1603: Shop depends on Rates (>= 1.0.0) but Rates 1.0.0 was not found.'

  - id: dotnet-sdk-mismatch
    category: config
    title: The .NET SDK or runtime does not fit the project
    advice: Install the version that the project or `global.json` asks for.
    priority: 37
    match:
      - regex: '\berror NETSDK1(?:045|147|100)'
      - text: A compatible .NET SDK was not found
      - text: You must install or update .NET
      - text: It was not possible to find any compatible framework
      - text: error MSB3644
    examples:
      match:
        - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
      no_match:
        - '.NET SDK: Version: 8.0.204'

  - id: msbuild-config-invalid
    category: config
    title: MSBuild cannot use the project or the command line
    advice: Correct the project path, import or target that the message names, and restore packages first.
    priority: 27
    match:
      - regex: ': error MSB(?:10[01]\d|3202|4019|4025|4057|4126|4236)\b'
      - regex: '\berror NETSDK100[45]\b'
    examples:
      match:
        - 'MSBUILD : error MSB1009: Project file does not exist.'
      no_match:
        - MSBuild version 17.9.8 for .NET

  - id: perl-missing-module
    category: dependency
    title: Missing Perl module `{{module}}`
    advice: Install the module in the job, and list it among the project's prerequisites.
    priority: 37
    match:
      - regex: 'Can''t locate (?P<module>[\w/]+)\.pm in @INC'
    unless:
      - regex: 'debconf: '
    examples:
      match:
        - Can't locate JSON/XS.pm in @INC (you may need to install the JSON::XS module)
      no_match:
        - "debconf: (Can't locate Term/ReadLine.pm in @INC (you may need to install the Term::ReadLine module)"

  - id: package-missing
    category: dependency
    title: Missing package `{{package}}`
    advice: Add it to the project's dependencies, and check that the job installs them.
    priority: 35
    match:
      - regex: 'there is no package called [‘''](?P<package>[\w.]+)'
      - regex: 'ERROR: dependenc(?:y|ies) [‘''](?P<package>[\w.]+).* not available for package'
      - regex: 'ArgumentError: Package (?P<package>\w+) (?:\S+ )?(?:not found in current path|is required but does not seem)'
      - regex: 'error: no such module ''(?P<package>\w+)'''
      - regex: 'Could not find module [‘`](?P<package>[A-Z][\w.]*)'
      - regex: ': module ''(?P<package>[\w.]+)'' not found:'
      - regex: 'Couldn''t resolve the package ''(?P<package>\w+)'''
      - regex: "LaTeX Error: File `(?P<package>[^']+)' not found"
      - regex: 'Unable to find a specification for `(?P<package>[\w/+.-]+)'
      - regex: 'Packages? (?:required|suggested) but not available: ?[‘'']?(?P<package>[\w.]*)'
      - regex: 'package or namespace load failed for [‘''](?P<package>[\w.]+)'
      - regex: 'FindException: Module (?P<package>[\w.]+) not found'
      - regex: 'Cannot open module file [‘''](?P<package>\w+)\.mod'
      - regex: 'the role ''(?P<package>[\w.-]+)'' was not found in'
      - regex: 'The following module\(s\) are unknown: "(?P<package>[^"]+)"'
      - regex: '\(Mix\) Could not find an SCM for dependency :(?P<package>\w+)'
    unless:
      - *warning
    examples:
      match:
        - 'Error in library(dplyr) : there is no package called ‘dplyr’'
        - "Cart.swift:1:8: error: no such module 'Rates'"
      no_match:
        - 'Loading required package: dplyr'

  - id: package-versions-conflict
    category: dependency
    title: Package versions cannot be resolved
    advice: The message lists the requirements that clash. Loosen or change one.
    priority: 33
    match:
      - text: Unsatisfiable requirements detected for package
      - text: Could not resolve package dependencies
      - text: Dependencies could not be resolved because
      - text: 'Could not resolve dependencies:'
      - text: 'Error: While constructing the build plan'
      - text: Unchecked dependencies for environment
      - text: Could not solve package dependencies
    examples:
      match:
        - 'ERROR: Unsatisfiable requirements detected for package Plots [91a5bcdd]:'
      no_match:
        - Resolving package versions...

  - id: xcode-destination-missing
    category: config
    title: Xcode cannot find the scheme, SDK or simulator
    advice: Choose a scheme and destination that exist for the agent's Xcode version.
    priority: 33
    match:
      - text: Unable to find a destination matching
      - text: Unable to find a device matching the provided destination
      - text: does not contain a scheme named
      - text: is not currently configured for the
      - text: invalid developer directory
    examples:
      match:
        - 'xcodebuild: error: Unable to find a destination matching the provided destination specifier:'
      no_match:
        - 'Using the first of multiple matching destinations:'

  - id: dotnet-missing-assembly
    category: dependency
    title: Missing assembly `{{assembly}}`
    advice: Reference the package that holds it, in the version that the message asks for.
    priority: 31
    match:
      - regex: 'Could not load file or assembly ''(?P<assembly>[\w.]+)'
    unless:
      - *warning
    examples:
      match:
        - "System.IO.FileNotFoundException: Could not load file or assembly 'Shop.Rates, Version=1.0.0.0'"
      no_match:
        - Loaded assembly Shop.Rates
