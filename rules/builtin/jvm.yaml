# Java, Kotlin, Scala, Maven, Gradle and Android.
version: 1
rules:
  - id: java-missing-class
    category: dependency
    title: Missing class `{{class}}`
    advice: Add the library that holds it to the run-time class path, and check that no other version of that library replaces it.
    priority: 33
    match:
      - regex: '(?:NoClassDefFoundError|ClassNotFoundException): (?P<class>[\w$]+[./][\w./$]+)'
      - regex: 'Could not find or load main class (?P<class>\S+)'
      - regex: '(?:NoClassDefFoundError|ClassNotFoundException): (?P<class>[\w$]+)$'
    unless:
      - *warning
      - regex: 'GradleWrapperMain'
      - regex: 'Could not initialize class (?:hudson|jenkins)\.'
    examples:
      match:
        - 'Caused by: java.lang.ClassNotFoundException: javax.xml.bind.JAXBException'
      no_match:
        - 'SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".'
        - 'java.lang.NoClassDefFoundError: Could not initialize class shop.Config'

  - id: java-library-mismatch
    category: dependency
    title: Libraries on the class path do not fit together
    advice: Code was compiled against another version of a library than the one loaded. Find the two in the dependency tree and align them.
    priority: 33
    match:
      - regex: 'java\.lang\.(?:NoSuchMethodError|NoSuchFieldError|AbstractMethodError|IncompatibleClassChangeError): '
      - text: Dependency convergence error
      - text: was compiled with an incompatible version of Kotlin
      - regex: 'Duplicate class \S+ found in modules'
      - text: due to an API incompatibility
      - text: Unable to load the mojo
      - text: A required class was missing while executing
      - regex: '\d files found with path ''[^'']+''|More than one file was found with OS independent path'
    unless:
      - regex: 'No such DSL method'
      - *warning
    examples:
      match:
        - "java.lang.NoSuchMethodError: 'void com.example.Rates.<init>(int)'"
      no_match:
        - "java.lang.NoSuchMethodError: No such DSL method 'sshagent' found among steps"

  - id: java-version-mismatch
    category: config
    title: The Java version does not fit
    advice: Run the job on the JDK that the project targets, or use tool and library versions that support this one.
    priority: 40
    match:
      - text: UnsupportedClassVersionError
      - text: compiled by a more recent version of the Java Runtime
      - text: Unsupported class file major version
      - text: class file has wrong version
      - text: 'invalid target release: '
      - text: 'invalid source release: '
      - text: Android Gradle plugin requires Java
      - text: Gradle requires JVM
      - text: No matching toolchains found
      - text: Cannot find a Java installation on your machine
      - text: Inconsistent JVM-target compatibility
      - text: Minimum supported Gradle version is
      - text: requires at least JVM runtime version
      - regex: 'release version \d+ not supported'
      - regex: '(?:Source|Target) option [\d.]+ is no longer supported'
      - regex: 'Detected (?:JDK|Maven) [Vv]ersion:? .* is not in the allowed range'
      - regex: 'The plugin \S+ requires Maven version'
      - text: 'Could not target platform: ''Java SE'
      - text: Could not determine java version from
      - text: Unknown Kotlin JVM target
      - text: 'InaccessibleObjectException: Unable to make'
      - regex: '\bIllegalAccessError: .*does not export'
      - text: Run this build using a Java
    unless:
      - *warning
    examples:
      match:
        - '[ERROR] Fatal error compiling: error: release version 21 not supported'
      no_match:
        - 'Java version: 21.0.2, vendor: Eclipse Adoptium'

  - id: java-not-found
    category: config
    title: Java is not installed, or `JAVA_HOME` is wrong
    advice: Install a JDK in the job and point `JAVA_HOME` at it.
    priority: 37
    match:
      - text: JAVA_HOME is not set and no
      - text: JAVA_HOME is set to an invalid directory
      - text: JAVA_HOME environment variable is not defined correctly
      - text: JAVA_HOME is not defined correctly
      - text: Unable to locate a Java Runtime
      - text: No compiler is provided in this environment
    examples:
      match:
        - 'ERROR: JAVA_HOME is set to an invalid directory: /usr/lib/jvm/java-8'
      no_match:
        - 'JAVA_HOME: /usr/lib/jvm/temurin-21'

  - id: java-out-of-memory
    category: resource
    title: The JVM ran out of memory
    advice: Look for a leak, run fewer forks, or raise the heap (`-Xmx`) within what the agent has.
    priority: 44
    match:
      - regex: 'java\.lang\.OutOfMemoryError(?:: | thrown |$)'
      - text: insufficient memory for the Java Runtime
      - text: Could not reserve enough space for
      - text: GC overhead limit exceeded
      - text: JVM garbage collector is thrashing
      - text: because JVM heap space is exhausted
      - regex: '(?:^|> |: )Java heap space'
      - regex: ': (?:PermGen space|Metaspace)(?: ->|$)'
      - text: Not enough memory to run compilation
    unless:
      - regex: 'native thread'
    examples:
      match:
        - 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
      no_match:
        - JAVA_OPTS=-XX:+HeapDumpOnOutOfMemoryError

  - id: jvm-crashed
    category: crash
    title: A JVM ended unexpectedly
    advice: Look for an `hs_err_pid` file or a call to `System.exit`; with neither, suspect the memory limit.
    priority: 31
    match:
      - text: A fatal error has been detected by the Java Runtime
      - text: The forked VM terminated without properly saying goodbye
      - text: Gradle build daemon disappeared unexpectedly
      - regex: 'Process ''Gradle Test Executor \d+'' finished with non-zero'
      - text: Error occurred in starting fork
      - text: The daemon has terminated unexpectedly on startup
      - text: Could not receive a message from the daemon
    examples:
      match:
        - '[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?'
      no_match:
        - Starting a Gradle Daemon (subsequent builds will be faster)

  - id: java-compile-error
    category: compile
    title: Java compile error
    advice: Fix the first error listed. A missing package or symbol may mean that a dependency or a generated source is absent.
    priority: 30
    match:
      - regex: '\.java:\d+: error: '
      - regex: 'ERROR.*\.java:\[\d+(?:,\d+)?\] '
      - regex: 'error: (?:cannot find symbol|package \S+ does not exist)'
    examples:
      match:
        - '[ERROR] /src/main/java/shop/Cart.java:[14,9] cannot find symbol'
        - "src/shop/Cart.java:14: error: ';' expected"
      no_match:
        - '[WARNING] /src/main/java/shop/Cart.java:[14,9] found raw type: java.util.List'

  - id: kotlin-compile-error
    category: compile
    title: Kotlin compile error
    advice: Fix the first error listed. An unresolved reference may mean a missing import or dependency.
    priority: 30
    match:
      - regex: '\be: file://\S+\.kts?:\d+'
      - regex: '\be: \S+\.kts?: \(\d+, \d+\)'
      - regex: '\[ERROR\] \S+\.kt: ?\(?\d+'
    examples:
      match:
        - "e: file:///src/shop/Cart.kt:14:9 Unresolved reference 'total'."
      no_match:
        - "w: file:///src/shop/Cart.kt:14:9 Variable 'total' is never used"

  - id: scala-compile-error
    category: compile
    title: Scala compile error
    advice: Fix the first error listed.
    priority: 29
    match:
      - regex: '\[(?:error|ERROR|Error)\] .*\.scala:\d+(?::\d+)?[: ]'
    examples:
      match:
        - '[error] /src/main/scala/Cart.scala:14:9: not found: value total'
      no_match:
        - '[warn] /src/main/scala/Cart.scala:14:9: unused import'

  - id: jvm-dependency-unresolved
    category: dependency
    title: Dependency `{{artifact}}` cannot be resolved
    advice: Check its coordinates and version, and that the build lists a repository that has it.
    priority: 27
    match:
      - regex: '(?:Could not find artifact|Failure to find) (?P<artifact>[\w.-]+:[\w.-]+)'
      - regex: 'Could not find (?P<artifact>[\w.-]+:[\w.-]+):[\w.+-]*\.$'
      - regex: 'Plugin \[id: ''(?P<artifact>[^'']+)''.*was not found'
      - regex: 'Plugin (?P<artifact>[\w.-]+:[\w.-]+)\S* or one of its dependencies could not be resolved'
      - regex: '(?:unresolved dependency:|ResolveException: Error downloading) (?P<artifact>[\w.-]+[:#][\w.-]+)'
      - regex: 'Could not resolve all (?:files|dependencies|artifacts|task dependencies) for configuration'
      - text: Could not resolve dependencies for project
      - text: Non-resolvable parent POM
      - text: Non-resolvable import POM
      - text: Could not find any version that matches
      - text: No matching variant of
      - text: Failed to read artifact descriptor for
      - text: This failure was cached in the local repository
      - text: No versions available for
      - text: Unresolveable build extension
      - text: Cannot choose between the following variants of
    unless:
      - *warning
      - regex: 'Could not transfer (?:artifact|metadata)'
      - regex: "Could not (?:GET|HEAD|get resource) '"
        within: 4
    examples:
      match:
        - '[ERROR] Failed to execute goal on project shop: Could not resolve dependencies for project com.example:shop:jar:1.0: Could not find artifact com.example:rates:jar:9.9'
        - '   > Could not find com.example:rates:9.9.'
      no_match:
        - '[WARNING] The POM for com.example:rates:jar:9.9 is missing, no dependency information available'

  - id: maven-config-invalid
    category: config
    title: Maven cannot use the POM or the command line
    advice: Correct the goal, module or setting that the message names, and check the working directory.
    priority: 32
    match:
      - text: Unknown lifecycle phase
      - text: No plugin found for prefix
      - text: there is no POM in this directory
      - text: Non-parseable POM
      - text: Malformed POM
      - text: Could not find the selected project in the reactor
      - text: Unable to parse configuration of mojo
      - text: No goals have been specified for this build
      - text: The projects in the reactor contain a cyclic reference
      - regex: 'for goal \S+ are missing or invalid'
      - regex: '\[ERROR\].*(?:dependency\.version'' for \S+ is missing|Child module \S+ of \S+ does not exist)'
      - text: repository element was not specified in the POM
      - text: Non-readable POM
      - text: Non-parseable settings
      - text: The specified user settings file does not exist
      - regex: 'Could not find goal ''[^'']+'' in plugin'
      - text: 'Unknown packaging: '
      - regex: 'Unable to find (?:a single )?main class'
    examples:
      match:
        - '[ERROR] Unknown lifecycle phase "tset". You must specify a valid lifecycle phase or a goal'
      no_match:
        - '[INFO] Scanning for projects...'

  - id: gradle-config-invalid
    category: config
    title: Gradle cannot use the build script or the command line
    advice: Correct the task, property or method that the message names, and check that it exists in this Gradle and plugin version.
    priority: 30
    match:
      - regex: "(?:Task|[Pp]roject) '[^']+' not found in (?:root )?project"
      - regex: "Could not (?:get|set) unknown property '"
      - regex: 'Could not find method \S+ for arguments'
      - text: Cannot locate tasks that match
      - text: Could not compile build file
      - text: Script compilation error
      - text: does not contain a Gradle build
      - text: Namespace not specified
      - regex: "Plugin with id '[^']+' not found"
      - text: Could not compile settings file
      - regex: 'Could not find or load main class org\.gradle\.wrapper'
      - text: Could not read script '
      - text: Circular dependency between the following tasks
      - text: without declaring an explicit or implicit dependency
      - text: Configuration cache problems found in this build
      - regex: '(?:Configuration|Task|Extension) with name ''[^'']+'' (?:not found|does not exist)'
      - regex: 'Project with path ''[^'']+'' could not be found'
      - text: Cannot add task '
      - text: compileSdkVersion is not specified
      - text: Using insecure protocols with repositories, without explicit opt-in
    examples:
      match:
        - Task 'tset' not found in root project 'shop'.
      no_match:
        - '> Task :shop:test NO-SOURCE'

  - id: gradle-script-failed
    category: config
    title: The Gradle build script cannot be evaluated
    advice: 'Read the lines under the message: they name the script''s line or the plugin at fault.'
    priority: 12
    match:
      - regex: 'A problem occurred evaluating (?:root )?(?:project|settings|script)\b'
      - text: 'Failed to apply plugin '
    examples:
      match:
        - A problem occurred evaluating project ':app'.
      no_match:
        - Evaluating project ':app' using build file

  - id: android-sdk-missing
    category: config
    title: The Android SDK is missing a part or a licence
    advice: Install the SDK packages that the message names, accept their licences, and set `ANDROID_HOME`.
    priority: 36
    match:
      - text: SDK location not found
      - text: licences have not been accepted
      - text: You have not accepted the license agreements
      - text: Failed to find Build Tools revision
      - text: Failed to find target with hash string
      - text: NDK not configured
      - text: No version of NDK matched
    examples:
      match:
        - SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable
      no_match:
        - License for package Android SDK Platform 34 accepted.

  - id: android-resources-invalid
    category: compile
    title: Android resources or the manifest do not compile
    advice: Fix the resource or attribute that the message names.
    priority: 29
    match:
      - text: Android resource linking failed
      - text: Android resource compilation failed
      - text: 'AAPT: error: '
      - text: Manifest merger failed
    examples:
      match:
        - 'AAPT: error: resource string/title not found.'
      no_match:
        - '> Task :app:mergeDebugResources'

  - id: emulator-unavailable
    category: infrastructure
    title: The emulator or simulator did not start
    advice: Re-run. If it happens again, check that the agent has this device and hardware acceleration.
    priority: 33
    transient: true
    match:
      - text: Timeout waiting for emulator to boot
      - text: No connected devices!
      - text: emulation currently requires hardware acceleration
      - text: Unable to boot the Simulator
      - text: Failed to boot the simulator
      - text: no devices/emulators found
      - text: ShellCommandUnresponsiveException
    examples:
      match:
        - 'com.android.builder.testing.api.DeviceException: No connected devices!'
      no_match:
        - 'adb: device offline'

  - id: spring-context-failed
    category: test
    title: The Spring application context did not start
    advice: The last `Caused by` names the bean or property at fault.
    priority: 19
    match:
      - text: 'IllegalStateException: Failed to load ApplicationContext'
      - text: APPLICATION FAILED TO START
      - text: 'NoSuchBeanDefinitionException: '
      - text: Could not resolve placeholder '
    examples:
      match:
        - 'java.lang.IllegalStateException: Failed to load ApplicationContext'
      no_match:
        - Started ShopApplication in 4.1 seconds
