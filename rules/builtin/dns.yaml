# Name resolution, in the words of each platform.
version: 1
rules:
  - id: name-resolution
    category: network
    title: Cannot resolve host `{{host}}`
    advice: Check the host name. If it is right, DNS failed on the agent and a re-run may pass.
    priority: 47
    transient: true
    match:
      - regex: "Warning: .*status was 'Could(?: not|n't) resolve host"
        on_warning: true
      - regex: 'Warning: .*getaddrinfo (?:for (?P<host>[\w.-]*\w) )?failed'
        on_warning: true
      - regex: '(?:connect|connecting) to (?:Redis at )?''?(?P<host>[\w.-]*\w):\d+''?[:.] (?:Temporary failure in name|Name or service not known|nodename nor servname)'
      - regex: '[Uu]nable to look up (?P<host>[\w.-]*\w) \(port'
      - regex: 'ERR_NAME_NOT_RESOLVED at https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'getaddrinfo for (?P<host>[\w.-]*\w) failed'
      - regex: '(?:No such host is known\.|Name or service not known|nodename nor servname provided, or not known|Resource temporarily unavailable) \((?P<host>[\w.-]*\w):\d+\)'
      - regex: 'Resolving (?P<host>[\w.-]*\w) \(.*\)\.\.\. failed: '
      - regex: 'Failed to open TCP connection to (?P<host>[\w.-]*\w):\d+ \((?:getaddrinfo|Hostname not known)'
      - regex: 'Failed to resolve \\?''(?P<host>[\w.-]*\w)\\?'' \('
      - regex: '(?:Could not|Couldn''t|Cannot|Unable to|[Uu]nable to|could not|Failed to|failed to) resolve (?:host ?name|host address|host|proxy|address for):? [''"‘]?(?P<host>[\w-]+\.[\w.-]*\w)'
      - regex: '(?:Temporary failure resolving|Could not resolve|Something wicked happened resolving) ''(?P<host>[\w-]+\.[\w.-]+\.[a-z]+|[\w-]+\.(?:com|org|net|io))(?::\w+)?'''
      - regex: 'getaddrinfo (?:ENOTFOUND|EAI_AGAIN|EAI_FAIL|EAI_NONAME|EAI_NODATA) (?P<host>[\w.-]*\w)'
      - regex: '\blookup (?P<host>[\w.-]*\w)\.?(?: on \S+)?: (?:no such host|server misbehaving|[Tt]emporary failure|read udp|dial udp|i/o timeout|Try again|device or resource busy)'
      - regex: 'UnknownHostException: (?:Unable to resolve host "|[Ff]ailed to resolve '')?(?P<host>[\w-]+\.[\w.-]*\w)'
      - regex: 'could not translate host name "(?P<host>[\w.-]*\w)" to address'
      - regex: 'Unknown (?:MySQL )?server host ''(?P<host>[\w.-]*\w)'''
      - regex: 'remote name could not be resolved: ''(?P<host>[\w.-]*\w)'''
      - regex: '\bUnknown host (?P<host>[\w-]+\.[\w.-]*\w)'
      - regex: '(?:wget|ping|nc): bad address ''(?P<host>[\w.-]*\w)'
      - regex: 'Cannot connect to host (?P<host>[\w.-]*\w):\d+ ssl:.*\[(?:Name |Temporary failure in name|nodename nor|getaddrinfo|Domain name not|No address|Could not contact DNS)'
      - regex: 'host=''(?P<host>[\w.-]*\w)''.*(?:Name or service not known|in name resolution|nodename nor servname|getaddrinfo failed)'
      - regex: 'query(?:Srv|Txt|A) (?:ENOTFOUND|ESERVFAIL|ETIMEOUT|ECONNREFUSED) (?P<host>[\w.-]*\w)'
      - regex: '\b(?:gaierror|NameResolutionError|UnknownHostException|UnresolvedAddressException|ClientConnectorDNSError|DNSLookupError|ResolutionError)(?:: |\(-?\d|$)'
      - regex: '(?:code|errno):? ''?(?:ENOTFOUND|EAI_AGAIN)\b'
      - text: Temporary failure in name resolution
      - text: Name or service not known
      - text: nodename nor servname provided
      - text: No address associated with hostname
      - text: Name does not resolve
      - text: getaddrinfo failed
      - text: getaddrinfo() thread failed to start
      - text: No such host is known
      - text: Non-recoverable failure in name resolution
      - text: failed to lookup address information
      - text: server name or address could not be resolved
      - text: server with the specified hostname could not be found
      - text: 'php_network_getaddresses:'
      - text: Resolving timed out after
      - text: Could not contact DNS servers
      - text: The DNS query name does not exist
      - text: 'DNS: transient error'
      - text: 'getaddrinfo: Try again'
      - text: '[Errno -3] Try again'
      - text: '[Errno -3] Lookup timed out'
      - text: temporary error during hostname resolution
      - text: ': no such host'
      - regex: ':nxdomain\b|failed_connect.*nxdomain'
      - regex: 'Could not resolve ''[\w.-]+''$'
      - sequence:
          - regex: 'Retrying \(Retry\(total=0.*(?:in name resolution|Name or service not known|nodename nor servname|getaddrinfo failed|Name does not resolve|Try again|No address associated)'
          - regex: 'Could not find a version that satisfies|No matching distribution found'
        within: 6
      - regex: 'server can''t find \S+ (?:NXDOMAIN|SERVFAIL|REFUSED)'
      - regex: 'Host \S+ not found: \d\((?:NXDOMAIN|SERVFAIL)'
      - regex: 'dns\.resolver\.(?:NXDOMAIN|NoNameservers|LifetimeTimeout|NoAnswer)'
      - regex: '(?:ping|ssh|nc): (?:unknown host|cannot resolve) '
      - regex: '\[(?:Errno|WinError) 1100[1-4]\]'
      - text: 'Failed host lookup: '
      - text: NameResolutionFailure
      - text: Domain name not found
      - text: Timeout while contacting DNS servers
      - text: no servers could be reached
      - text: 'name resolver error: produced zero addresses'
      - text: 'getaddrinfo: no address associated with name'
      - text: 'Error in getaddrinfo: '
      - text: Temporary failure resolving
      - text: no record found for Query
      - text: The requested name is valid, but no data of the requested type
      - regex: 'SocketException.*\b1100[1-4]\b'
      - regex: 'ERR_NAME_NOT_RESOLVED|ERR_NAME_RESOLUTION_FAILED|NS_ERROR_UNKNOWN_HOST|DNS_PROBE_FINISHED_'
      - regex: 'getaddrinfo (?:ENOTFOUND|EAI_AGAIN|EAI_FAIL|EAI_NONAME|EAI_NODATA|ESERVFAIL|ETIMEOUT)'
      - text: No resolvable bootstrap urls given
      - text: DNS server returned
      - regex: '(?:Could not|Couldn''t) resolve host(?:name)?:? (?P<host>[\w.-]*\w)(?:[:;\] ]|$)'
      - regex: '(?i)(?:not|n''t|unable to|failed to|error|failure) resolv(?:e|ing) (?:the |remote |server )?(?:host|proxy|address|domain|dns)(?: ?name)?\b'
      - regex: '(?i)\b(?:name|dns|host|address) (?:resolution|lookup|resolving) (?:failed|failure|error|timed out)'
      - regex: '(?i)\bhostname (?:resolution|lookup|resolving) (?:failed|failure|error)'
      - regex: '\b[Hh]ost not found(?: \(|\.?$| in upstream)'
      - text: 'dns error: '
      - text: request could not find host
      - text: non-existing domain
      - text: 'Could not resolve: '
      - sequence:
          - regex: '^(?:W: |Err|\s).*(?:Temporary failure resolving|Could not resolve|wicked happened resolving) ''(?P<host>[\w.-]*\w)'
          - regex: 'Unable to locate package|has no installation candidate|Unable to fetch some archives'
        within: 15
      - sequence:
          - regex: '^WARNING: .*(?:DNS lookup error|DNS: transient error)'
          - regex: 'unable to select packages|unsatisfiable constraints'
        within: 8
      - regex: '(?:DNSError|DnsNameResolverTimeoutException|Resolv::ResolvError|UnknownHostError|HostNotFoundError)(?:: |[()])'
      - regex: 'No address found for (?P<host>[\w.-]*\w):\d'
      - regex: '(?:Error|error|failed)\b.*\bEAI_(?:NONAME|AGAIN|NODATA)\b'
      - regex: '\bCURLE_COULDNT_RESOLVE_(?:HOST|PROXY)\b|\bcURL error [56]:|\bcurl: \([56]\) '
      - regex: '\bWinHttp\w*.*\b12007\b|ERROR_(?:WINHTTP|INTERNET)_NAME_NOT_RESOLVED|0x80072[eE][eE]7'
      - regex: 'Code=-100[36] "'
      - text: The DNS operation timed out
      - text: The resolution lifetime expired after
      - regex: 'Error -[235] connecting to (?P<host>[\w.-]*\w):\d+'
      - regex: 'Unknown hostname ''(?P<host>[\w.-]*\w)'''
    unless:
      - regex: 'sudo: unable to resolve host|^\s*(?:raise|except|catch|import|class) |WARNING: Retrying \('
      - regex: '\b(?:SKIPPED|XFAIL)\b|spurious network error|^\s*Expected: '
      - regex: '\.\.\. skipped\b'
      - regex: '\blevel=warn|\bassert ''[^'']*'' in |^\s*Regex: '''
    examples:
      match:
        - 'socket.gaierror: [Errno -2] Name or service not known'
        - "urllib3.exceptions.NameResolutionError: <urllib3.connection.HTTPSConnection object at 0x7f00>: Failed to resolve 'api.example.com' ([Errno 11001] getaddrinfo failed)"
        - 'curl: (6) Could not resolve host: downloads.example.com'
        - 'ssh: Could not resolve hostname git.example.com: Try again'
        - Temporary failure resolving 'deb.example.org'
        - 'Error: getaddrinfo ENOTFOUND db'
        - 'dial tcp: lookup mirror.example.com on 127.0.0.53:53: server misbehaving'
        - 'Caused by: java.net.UnknownHostException: repo.example.com'
        - 'psycopg2.OperationalError: could not translate host name "postgres" to address: Name or service not known'
        - "The remote name could not be resolved: 'feed.example.com'"
        - "wget: bad address 'example.com'"
        - |
          WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError(': [Errno -2] Name or service not known')': /simple/attrs/
          ERROR: No matching distribution found for attrs
        - 'Failed to open TCP connection to api.example.com:443 (getaddrinfo: Name or service not known)'
        - 'System.Net.Http.HttpRequestException: No such host is known. (feed.example.com:443)'
        - "** server can't find db.example.com: NXDOMAIN"
        - 'Warning: mysqli::__construct(): php_network_getaddresses: getaddrinfo for db failed: Try again in /app/db.php on line 3'
        - |
          W: Failed to fetch http://deb.example.org/InRelease  Temporary failure resolving 'deb.example.org'
          E: Unable to locate package curl
        - "error: can't resolve host files.example.com"
      no_match:
        - 'sudo: unable to resolve host builder-7: Name or service not known'
        - 'except socket.gaierror:'
        - Resolving example.com (example.com)... 192.0.2.7
        - "warning: spurious network error (3 tries remaining): [6] Couldn't resolve host name"
        - test_failed_to_resolve_host PASSED
        - 'AssertionError: assert ''Name or service not known'' in ''ok'''
