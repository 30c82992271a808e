# Lines that sound like failures but never are the cause of one.
version: 1
ignore:
  # Attempts that the tool repeats by itself.
  - regex: 'Retrying \(Retry\(total='
  - text: 'warning: spurious network error'
  - text: thrown while requesting
  - text: Metadata server unavailable on attempt
  # Warnings of package managers and of the Actions cache.
  - regex: '^npm (?:WARN|warn) '
  - regex: 'Could not fetch URL .* - skipping$'
  - text: "pip's dependency resolver does not currently take into account"
  - regex: '\[WARNING\] (?:Could not|Failure to) transfer '
  - regex: '[Ww]arning(?:\]|: )Failed to (?:restore|save)\b'
  - text: failed to configure registry cache importer
  # Probes for hardware and services that are optional.
  - text: Could not load dynamic library
  - text: failed call to cuInit
  - text: when one has already been registered
  - text: All attempts to get a Google authentication bearer token failed
  - regex: '\[W\S* (?:[\d:.]+ )?socket\.cpp:\d+\] \[c10d\] '
  - text: 'Failed to connect to the bus:'
  # A machine without a terminal or a name.
  - text: 'sudo: unable to resolve host'
  - text: 'dpkg-preconfigure: unable to re-open stdin'
  - text: Can not write log (Is /dev/pts mounted?)
  - text: cannot set terminal process group
  - text: 'mesg: ttyname failed'
  # Commit subjects, which often quote the error that they fix.
  - regex: '^Commit message: "'
  - regex: '^HEAD is now at [0-9a-f]{7}'
  # A mirror that the package manager passes over.
  - regex: '^\S+\.rpm: Curl error '
  # Desktop libraries on a machine without a desktop.
  - regex: 'dconf-(?:CRITICAL|WARNING) |^(?:libGL error|Fontconfig error|xkbcommon: ERROR): |^ALSA lib '
  - text: 'Failed to connect to bus: '
  - text: /run/dbus/system_bus_socket
