# Compilers, linkers and sanitizers for C, C++ and other native code.
version: 1
rules:
  - id: c-missing-header
    category: dependency
    title: Missing header `{{header}}`
    advice: Install the development package that provides it, or add its folder to the include path. If it is the project's own, check its name and that it is committed.
    priority: 39
    match:
      - regex: 'fatal error: (?P<header>[\w./+-]+): No such file or directory'
      - regex: "fatal error: '(?P<header>[^']+)' file not found"
      - regex: "Cannot open include file: '(?P<header>[^']+)'"
      - regex: 'error(?: #\d+)?: cannot open source file "(?P<header>[^"]+)"'
    examples:
      match:
        - 'src/io.c:3:10: fatal error: zlib.h: No such file or directory'
        - "io.cpp(3): fatal error C1083: Cannot open include file: 'zlib.h': No such file or directory"
      no_match:
        - '-- Looking for zlib.h - not found'

  - id: c-compile-error
    category: compile
    title: C or C++ compile error
    advice: Fix the first error listed; later ones often follow from it.
    priority: 24
    match:
      - regex: '\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|cu|cuh|m|mm|inl|inc|tcc|ipp):\d+(?::\d+)?: (?:fatal )?error: '
      - regex: '\): (?:fatal )?error C\d{4}: '
      - regex: '\.(?:cu|cuh|h|hpp|cpp|inl)\(\d+\): error(?: #[\w-]+)?: '
      - regex: 'errors? detected in the compilation of'
      - regex: '\b(?:gcc|g\+\+|cc1|cc1plus|clang|clang\+\+|c\+\+|cc): (?:fatal )?error: (?:unrecognized|unknown|unsupported|invalid|no such file|no input)'
      - regex: '/include/c\+\+/\S+:\d+:\d+: error: '
    examples:
      match:
        - "src/cart.cpp:14:9: error: 'total' was not declared in this scope"
        - "cart.cpp(14,9): error C2065: 'total': undeclared identifier"
      no_match:
        - "src/cart.cpp:14:9: warning: unused variable 'total' [-Wunused-variable]"

  - id: c-warning-as-error
    category: compile
    title: Compiler warning `{{warning}}` is treated as an error
    advice: Fix what the warning points at. A newer compiler may warn where yours does not.
    priority: 30
    match:
      - regex: '\[-Werror[=,](?:-W)?(?P<warning>[\w+=-]+)\]'
      - regex: 'error C2220: '
    examples:
      match:
        - "src/cart.c:14:9: error: unused variable 'total' [-Werror=unused-variable]"
      no_match:
        - gcc -Wall -Werror=format-security -c src/cart.c

  - id: compiler-crashed
    category: crash
    title: The compiler crashed
    advice: This is a fault in the compiler, or a shortage of memory. Try another version of it, or rewrite the construct that it names.
    priority: 37
    match:
      - text: internal compiler error
      - text: frontend command failed
      - text: PLEASE submit a bug report to
      - text: the compiler unexpectedly panicked
      - text: An exception has occurred in the compiler
      - text: 'IllegalStateException: failed to analyze: '
    unless:
      - regex: 'error: Killed'
    examples:
      match:
        - 'src/cart.cpp:14:9: internal compiler error: in tsubst_copy, at cp/pt.c:16485'
      no_match:
        - 'Compiler: GNU 13.2.0'

  - id: linker-undefined-symbol
    category: compile
    title: The linker cannot find a symbol
    advice: Define it, or link the library or object that does. Check the order of libraries and that declaration and definition agree.
    priority: 33
    match:
      - text: 'undefined reference to '
      - text: Undefined symbols for architecture
      - text: 'error: undefined symbol: '
      - text: unresolved external symbol
      - text: DSO missing from command line
      - text: 'ld: symbol(s) not found'
      - text: 'ld: Undefined symbols'
    unless:
      - *warning
    examples:
      match:
        - "cart.c:(.text+0x1a): undefined reference to `total'"
        - 'cart.obj : error LNK2019: unresolved external symbol total referenced in function main'
      no_match:
        - Linking CXX executable shop

  - id: linker-duplicate-symbol
    category: compile
    title: A symbol is defined twice
    advice: Keep one definition. In a header, mark it `inline`, `static` or `extern`.
    priority: 33
    match:
      - text: 'multiple definition of '
      - text: error LNK2005
      - regex: '(?:error: |^|\d )duplicate symbol'
    unless:
      - *warning
    examples:
      match:
        - "ld: b.o:(.bss+0x0): multiple definition of `total'; a.o:(.bss+0x0): first defined here"
      no_match:
        - "ld: warning: ignoring duplicate libraries: '-lc++'"

  - id: linker-missing-library
    category: dependency
    title: The linker cannot find the library `{{library}}`
    advice: Install its development package, or add its folder to the linker's path.
    priority: 38
    match:
      - regex: 'cannot find -l(?P<library>[\w.+-]*[\w+])'
      - regex: '(?:library not found for|unable to find library) -l(?P<library>[\w.+-]+)'
      - regex: "ld: (?:library|framework) '(?P<library>[^']+)' not found"
      - regex: 'ld: framework not found (?P<library>\w+)'
      - regex: 'LNK1(?:104|181): cannot open (?:input )?file ''(?P<library>[^'']+\.lib)'''
      - regex: 'could not find native static library `(?P<library>[^`]+)`'
      - regex: '\bld(?:\.\w+)?: cannot find (?:\S*/)?(?P<library>[\w.+-]+\.(?:a|so|o))\b'
    examples:
      match:
        - '/usr/bin/ld: cannot find -lssl: No such file or directory'
      no_match:
        - checking for SSL_new in -lssl... no

  - id: linker-failed
    category: compile
    title: Linking failed
    advice: The linker's own message is just above.
    priority: 12
    match:
      - regex: 'error: ld returned \d+ exit status'
      - regex: 'error: linking with `[^`]+` failed'
      - text: linker command failed with exit code
      - text: recompile with -fPIC
      - text: relocation truncated to fit
      - regex: '\berror LNK\d{4}'
      - text: can not be used when making a shared object
      - regex: '\bld(?:\.\w+)?: .*(?:final link failed|hidden symbol .* isn''t defined|error adding symbols|file format not recognized)'
      - regex: '\bld(?:\.\w+|64)?: (?:fatal )?error: \w'
      - regex: '\bld(?:\.\w+)?: .*(?:relocation R_\w+ against|will not fit in region|region `\w+'' overflowed|bad value|unrecognized (?:option|emulation)|cannot open (?:linker script|output file))'
      - regex: '\bld: (?:unknown option|building for |\d+ duplicate symbols?|can''t write|file too small)'
    examples:
      match:
        - 'collect2: error: ld returned 1 exit status'
      no_match:
        - "LINK : warning LNK4098: defaultlib 'MSVCRT' conflicts with use of other libs"

  - id: sanitizer-report
    category: crash
    title: A sanitizer found a fault (`{{fault}}`)
    advice: The report shows where it happened and where the memory came from. Start from the first frame in the project's own code.
    priority: 44
    match:
      - regex: '(?:ERROR|SUMMARY): (?:Address|HWAddress)Sanitizer: (?P<fault>[A-Za-z][\w-]+)'
      - regex: '(?:WARNING|SUMMARY): (?:Thread|Memory)Sanitizer: (?P<fault>data race|[\w-]+)'
        on_warning: true
      - regex: 'SUMMARY: UndefinedBehaviorSanitizer: '
      - regex: ':\d+:\d+: runtime error: (?:signed integer|load of|shift|member|null pointer|reference binding|division|index|store to|left shift|applying|downcast|call to)'
      - text: 'ERROR: libFuzzer: '
    examples:
      match:
        - '==412==ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000010'
      no_match:
        - '-- Building with AddressSanitizer: ON'

  - id: memory-leak
    category: test
    title: A memory checker found leaks or errors
    advice: The report shows where the memory was allocated or misused. Start from the first frame in the project's own code.
    priority: 35
    match:
      - text: 'LeakSanitizer: detected memory leaks'
      - regex: '== ERROR SUMMARY: [1-9]\d* errors'
      - regex: '==\s+definitely lost: [1-9]'
    examples:
      match:
        - '==412==ERROR: LeakSanitizer: detected memory leaks'
      no_match:
        - '==412== ERROR SUMMARY: 0 errors from 0 contexts (suppressed: 0 from 0)'

  - id: native-assertion-failed
    category: crash
    title: An assertion in native code failed
    advice: The condition shown did not hold, and the process aborted. Find the caller that breaks it.
    priority: 29
    match:
      - regex: ': Assertion [`''].*'' failed\.'
      - regex: 'Assertion failed: .*, (?:function|file) \S+'
      - regex: '\] Check failed: '
      - text: INTERNAL ASSERT FAILED
      - text: GGML_ASSERT
    examples:
      match:
        - "shop: src/cart.c:14: total: Assertion `count > 0' failed."
      no_match:
        - 'Assertions: 412 passed'

  - id: cython-compile-error
    category: compile
    title: Cython compile error
    advice: Fix the `.pyx` line shown. If it belongs to a dependency, pin a Cython version that it supports.
    priority: 33
    match:
      - text: Error compiling Cython file
      - text: Cython.Compiler.Errors.CompileError
    examples:
      match:
        - 'Cython.Compiler.Errors.CompileError: shop/fast.pyx'
      no_match:
        - Cythonizing shop/fast.pyx

  - id: source-compile-error
    category: compile
    title: Compile error
    advice: Fix the first error listed; later ones often follow from it.
    priority: 22
    match:
      - regex: '\.swift:\d+:\d+: error: '
      - regex: '\.(?:[sS]|asm):\d+: Error: '
      - regex: '\*\* \((?:CompileError|SyntaxError|TokenMissingError)\) '
      - text: '== Compilation error in file'
      - text: '! LaTeX Error: '
      - text: '! Undefined control sequence'
      - regex: '\.(?:zig|dart|hs|sol):\d+:\d+(?:-\d+)?: [Ee]rror:'
      - regex: '\.proto:\d+:\d+: .*(?:is not defined|: Expected "|is already defined|has already been used|was not found or had errors)'
      - regex: '^(?:Fatal )?Error: .* at \(1\)(?:;|$| [a-z])'
    examples:
      match:
        - "Sources/Shop/Cart.swift:14:9: error: cannot find 'total' in scope"
        - '** (CompileError) lib/cart.ex:14: undefined function total/1'
      no_match:
        - "Sources/Shop/Cart.swift:14:9: warning: variable 'total' was never used"

  - id: compilation-failed
    category: compile
    title: Compilation failed
    advice: Fix the first error that the compiler lists.
    priority: 9
    match:
      - text: 'COMPILATION ERROR :'
      - text: Compilation failed; see the compiler
      - text: Compilation error. See log for more details
      - text: ': Compilation failure'
      - text: ') Compilation failed'
      - text: Compile failed; see the compiler error output
      - text: 'CppCompileError: '
      - regex: 'NVRTC_ERROR_COMPILATION'
      - regex: 'error: command ''[^'']*(?:clang|cc|\+\+|cl\.exe)'' failed with exit'
      - regex: 'error: [Cc]ould not compile `'
      - text: 'error: aborting due to '
      - sequence:
          - text: The following build commands failed
          - regex: 'CompileSwift|SwiftCompile|CompileC '
        within: 2
      - regex: 'ERROR: .* failed: \(Exit \d+\): \S*(?:gcc|clang|cl\.exe|cc_wrapper\.sh|wrapper_driver_is_not_gcc) failed'
      - text: error executing CppCompile command
      - regex: 'C\+\+ compilation of rule \S+ failed'
      - text: Command '['ninja', '-v']' returned non-zero
      - regex: 'Execution failed for task ''[\w:.-]*:(?:compile|kapt|ksp)\w*'''
      - regex: 'Command (?:CompileSwift\w*|SwiftCompile|CompileC|SwiftEmitModule|Ld) failed with a nonzero exit'
      - text: 'error: failed to compile `'
    examples:
      match:
        - '[ERROR] COMPILATION ERROR :'
        - 'error: could not compile `shop` (lib) due to 2 previous errors'
        - Execution failed for task ':app:compileDebugKotlin'.
      no_match:
        - Compilation finished in 4 s
