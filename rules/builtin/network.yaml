# Connections, proxies and downloads.
version: 1
rules:
  - id: connection-timed-out
    category: network
    title: Connecting to the host `{{host}}` timed out
    advice: The host did not answer. Re-run; if it happens again, check the address and the agent's firewall or proxy.
    priority: 34
    transient: true
    match:
      - regex: 'connect to (?:host )?(?P<host>[\w.-]*\w) port \d+(?: after \d+ ms)?: (?:Connection timed out|Operation timed out|Timed out|Timeout was reached)'
      - regex: 'Connection to (?P<host>[\w.-]*\w) timed out'
      - regex: 'connect ETIMEDOUT (?P<host>[\w.-]*\w)'
      - regex: 'dial tcp \S+ (?:i/o timeout|connect: (?:connection|operation) timed out)'
      - regex: '\b(?:ConnectTimeout(?:Error|Exception)?|Net::OpenTimeout|HttpConnectTimeoutException): '
      - regex: "(?:code|errno):? '?(?:ETIMEDOUT|ESOCKETTIMEDOUT|ERR_SOCKET_TIMEOUT|UND_ERR_CONNECT_TIMEOUT)"
      - text: Connection timed out
      - text: connect timed out
      - text: '[Errno 60] Operation timed out'
      - text: TLS handshake timeout
      - text: handshake operation timed out
      - text: did not properly respond after a period of time
      - text: request canceled while waiting for connection
      - text: urlopen error timed out
      - text: Connect Timeout Error
      - text: SSL connection timeout
      - text: ': Operation timed out'
      - text: '[Errno 110]'
      - text: '[WinError 10060]'
      - regex: '(?:error|Error|Exception): [Cc]onnect(?:ion)? timeout\b'
      - regex: 'ERR_CONNECTION_TIMED_OUT'
      - text: client socket has timed out after
    unless:
      - *retrying-or-source
      - *apt-warning-or-debug
    examples:
      match:
        - 'ssh: connect to host git.example.com port 22: Connection timed out'
        - 'dial tcp 192.0.2.4:443: i/o timeout'
      no_match:
        - 'Connecting to example.com|192.0.2.7|:443... failed: Connection timed out. Retrying.'

  - id: read-timed-out
    category: network
    title: Reading from the server `{{host}}` timed out
    advice: The server stopped sending. Re-run; if it happens again, raise the client's time-out or use a mirror.
    priority: 32
    transient: true
    match:
      - regex: 'host=''(?P<host>[\w.-]*\w)'', port=\d+\): Read timed out'
      - regex: 'Read timeout on endpoint URL: "https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?:httpx|httpcore)\.(?:Read|Write|Pool|Connect)Timeout\b'
      - regex: 'read (?:tcp \S+ i/o timeout|ETIMEDOUT)'
      - regex: ': E(?:SOCKET)?TIMEDOUT\b'
      - text: Read timed out
      - text: The read operation timed out
      - text: Net::ReadTimeout
      - text: Timeout was reached
      - text: Operation too slow. Less than
      - text: 'curl: (28)'
      - text: cURL error 28
      - text: Client.Timeout exceeded while
      - text: Client.Timeout or context cancellation while reading body
      - text: 'network timeout at:'
      - text: due to network timeout
      - text: ERR! network Socket timeout
      - text: timeout awaiting response headers
      - text: 'Caused by: operation timed out'
      - text: Code=-1001 "The request timed out
      - text: between bytes timeout
      - text: failed to download any data for
      - regex: 'The HTTP request to .* has timed out'
      - regex: '\b(?:ReadTimeout(?:Error|Exception)?|SocketTimeoutException|ServerTimeoutError|socket\.timeout)(?:: |$)'
      - regex: '(?:Get|Head|Post) "https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)\S*": context deadline exceeded'
    unless:
      - *retrying-or-source
      - *apt-warning-or-debug
      - regex: 'Trying to resume download'
        within: 1
    examples:
      match:
        - "requests.exceptions.ReadTimeout: HTTPSConnectionPool(host='api.example.com', port=443): Read timed out. (read timeout=10)"
        - 'curl: (28) Operation timed out after 30000 milliseconds with 0 bytes received'
      no_match:
        - 'WARNING: Retrying (Retry(total=3)) after connection broken by ''ReadTimeoutError("Read timed out.")'': /simple/attrs/'

  - id: connection-reset
    category: network
    title: The connection was cut
    advice: The other side or a proxy closed the connection midway. Re-run; if the server is started by the job, check whether it crashed.
    priority: 29
    transient: true
    match:
      - regex: '\b(?:read|write|code|errno|reason):? ''?ECONNRESET\b'
      - regex: '\b(?:ChunkedEncodingError|RemoteDisconnected|ServerDisconnectedError|RemoteProtocolError|NoHttpResponseException|ContentTooShortError|IncompleteRead|ConnectionResetError)(?:: |\([''\d])'
      - regex: 'curl: \((?:18|52|55|56|92)\) '
      - regex: 'stream error: stream ID \d+; INTERNAL_ERROR'
      - regex: 'HTTP/2 stream \d+ was not closed cleanly'
      - text: Connection reset by peer
      - text: 'SocketException: Connection reset'
      - text: socket hang up
      - text: forcibly closed by the remote host
      - text: Remote end closed connection without response
      - text: Premature end of Content-Length
      - text: transfer closed with
      - text: Empty reply from server
      - text: server sent GOAWAY and closed
      - text: connection closed before message completed
      - text: 'SocketError: other side closed'
      - text: Client network socket disconnected before
      - text: Connection closed by remote host
      - text: 'client_loop: send disconnect'
      - text: The network connection was lost
      - text: Failure when receiving data from the peer
      - text: Errno::ECONNRESET
      - text: The response ended prematurely
      - text: Connection was reset
      - text: Connection closed by peer
      - text: Broken pipe (os error 32)
      - text: read/write on closed pipe
      - text: 'Connection broken: '
      - text: Connection aborted.
      - text: 'SocketException: Broken pipe'
      - text: An established connection was aborted
      - text: Software caused connection abort
      - text: 'http2: client connection lost'
      - text: 'Recv failure: '
      - text: end of file before message length reached
      - regex: '\.tgz: (?:unexpected end of file|aborted|incorrect data check)'
      - regex: '(?:failed to copy|error pulling image configuration|read "?https?://\S+): .*unexpected EOF'
      - regex: 'ERR_CONNECTION_RESET|ERR_STREAM_PREMATURE_CLOSE'
      - regex: '(?:Get|Head|Post|Put) "https?://\S+ (?:unexpected )?EOF'
      - regex: '(?:: |> )Connection reset(?: ->|$)'
      - regex: '\b(?:ConnectionClosedException|ConnectionClosedError|PrematureCloseException|TruncatedChunkException): '
    unless:
      - regex: '(?i)\bretrying\b|^\s*(?:raise|except|rescue) '
      - regex: '^\s*\w+ = \w+\('
    examples:
      match:
        - npm error code ECONNRESET
        - 'ConnectionResetError: [Errno 104] Connection reset by peer'
      no_match:
        - 'except ConnectionResetError:'

  - id: network-unreachable
    category: network
    title: The network is unreachable
    advice: The agent has no route to that address. Re-run; if it happens again, check its network, and whether the address is IPv6 only.
    priority: 35
    transient: true
    match:
      - text: Network is unreachable
      - text: No route to host
      - text: Host is unreachable
      - text: connect ENETUNREACH
      - text: connect EHOSTUNREACH
      - text: Internet connection appears to be offline
      - text: attempted to an unreachable network
      - regex: 'ERR_INTERNET_DISCONNECTED|ERR_ADDRESS_UNREACHABLE'
    unless:
      - *says-retrying
    examples:
      match:
        - 'OSError: [Errno 101] Network is unreachable'
      no_match:
        - 'warning: unreachable code'

  # A refusal on a web port is more often a proxy or firewall, so connection-failed takes it.
  - id: connection-refused
    category: service
    title: The service `{{address}}` refused the connection
    advice: Nothing listens at that address. Check the host and port, and that the server has started before it is used.
    priority: 22
    match:
      - regex: 'ECONNREFUSED (?P<address>[\w.:-]+:\d+)'
      - regex: 'dial tcp (?P<address>\S+:\d+): connect(?:ex)?: '
      - text: Connection refused
      - text: target machine actively refused it
      - text: code ECONNREFUSED
      - text: AggregateError [ECONNREFUSED]
      - text: '[Errno 111] Connect call failed'
      - text: '[Errno 61] Connect call failed'
      - text: 'ConnectionRefusedError: '
      - text: '[WinError 10061]'
      - text: Errno::ECONNREFUSED
      - regex: 'ERR_CONNECTION_REFUSED'
    unless:
      - *retrying-or-source
      - *apt-warning-or-debug
      - regex: '(?:port[ =]|:)(?:443|80)\b|\.\w+ port 22\b|\b[Ss]leeping\b|^Waiting for '
      - regex: '(?i)^(?:still )?waiting for \S+.*\.\.\.|\bis (?:up|ready)\b'
        within: 2
      - regex: '\bassert ''[^'']*'' in |\blevel=warn'
    examples:
      match:
        - 'ConnectionRefusedError: [Errno 111] Connection refused'
      no_match:
        - test_connection_refused_is_retried PASSED
        - 'curl: (7) Failed to connect to example.com port 443: Connection refused'

  - id: local-server-down
    category: service
    title: The local server `{{address}}` is not running
    advice: Start the server before the step that uses it and wait until it is ready. If it was started, look in its log for why it stopped.
    priority: 26
    match:
      - regex: 'ECONNREFUSED (?P<address>(?:127\.0\.0\.1|::1|localhost|0\.0\.0\.0):\d+)'
      - regex: 'dial tcp (?P<address>(?:127\.0\.0\.1|\[::1\]|localhost):\d+): connect: connection refused'
      - regex: 'host=''(?P<address>localhost|127\.0\.0\.1)'', port=\d+\).*(?:Connection refused|actively refused)'
      - regex: 'connect to (?P<address>(?:localhost|127\.0\.0\.1) port \d+).*(?:Connection refused|onnect to server)'
      - regex: 'Connection refused(?::| -| \().*\b(?P<address>localhost|127\.0\.0\.1)\b'
      - regex: 'ERR_CONNECTION_REFUSED at https?://(?P<address>(?:localhost|127\.0\.0\.1):\d+)'
      - text: Cypress failed to verify that your server is running
      - text: Process from config.webServer was not able to start
    unless:
      - *says-retrying
      - regex: '(?i)^(?:still )?waiting for '
        within: 3
    examples:
      match:
        - 'Error: connect ECONNREFUSED 127.0.0.1:3000'
      no_match:
        - Listening on 127.0.0.1:3000

  - id: connection-failed
    category: network
    title: Cannot connect to the server `{{host}}`
    advice: Check the address, and that the agent can reach it. A re-run may pass.
    priority: 18
    transient: true
    match:
      - regex: '(?:Failed|Unable|Could not|Couldn''t) (?:to )?connect to (?P<host>[\w-]+\.[\w.-]*\w)(?: port |:\w)'
      - regex: 'Could not connect to the endpoint URL: "https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'host=''(?P<host>[\w.-]*\w)'', port=\d+\): Max retries exceeded'
      - regex: 'Cannot connect to host (?P<host>[\w.-]*\w):\d'
      - regex: 'Failed to open TCP connection to (?P<host>[\w.-]*\w)'
      - regex: 'error sending request for url \(https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?:APIConnectionError|httpx\.ConnectError|exceptions\.ConnectionError|Faraday::ConnectionFailed|java\.net\.ConnectException): '
      - text: Failed to establish a new connection
      - text: HTTP 000 CONNECTION FAILED
      - text: 'TypeError: fetch failed'
      - text: 'curl: (7)'
      - text: Unable to connect to the remote server
      - text: is a problem related to network connectivity
      - text: Couldn't connect to server
      - text: Couldn't establish HTTP connection
      - text: error connecting to api.
      - text: temporary error (try again later)
      - text: network error (check Internet connection and firewall)
      - text: All connection attempts failed
      - text: trouble with your network connection
      - text: Could not reach host
      - text: 'failed to do request: '
      - text: Cannot assign requested address
      - text: Could not fetch specs from
      - text: Could not reach index
      - text: CondaSSLError
      - regex: 'Failed connect to (?P<host>[\w.-]*\w):\d'
      - regex: '(?:port[ =]|:)(?:443|80)\b.*[Cc]onnection refused'
      - regex: 'ECONNREFUSED \S+:(?:443|80)\b'
      - regex: 'connect to host (?P<host>[\w-]+\.[\w.-]*\w) port 22: Connection refused'
      - regex: 'E: Failed to fetch \S+ +(?:Connection failed|Error reading from server|Undetermined Error)'
    unless:
      - *retrying-or-source
      - *apt-warning-or-debug
      - regex: '(?i)^(?:still )?waiting for '
        within: 3
    examples:
      match:
        - 'botocore.exceptions.EndpointConnectionError: Could not connect to the endpoint URL: "https://s3.example.com/"'
        - 'CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://conda.example.com/noarch/repodata.json>'
        - 'dial tcp 192.0.2.4:443: connect: connection refused'
      no_match:
        - Connected to example.com (192.0.2.7) port 443

  - id: proxy-failed
    category: network
    title: The proxy did not pass the request on
    advice: Check `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` on the agent, and that the proxy allows this host.
    priority: 37
    match:
      - text: Cannot connect to proxy
      - text: Unable to connect to proxy
      - text: 'Tunnel connection failed:'
      - text: 'proxyconnect tcp:'
      - text: tunneling socket could not be established
      - text: CONNECT tunnel failed
      - text: from proxy after CONNECT
      - text: Unable to tunnel through proxy
      - text: 407 Proxy Authentication Required
      - regex: 'ERR_PROXY_CONNECTION_FAILED'
    unless:
      - *says-retrying
      - regex: '^\s*(?:raise |\w+ = )'
    examples:
      match:
        - 'OSError: Tunnel connection failed: 403 Forbidden'
      no_match:
        - Using proxy http://proxy.example.com:3128

  - id: port-in-use
    category: infrastructure
    title: A port is already in use
    advice: Another process or a parallel test holds the port. Let the system choose a free one (port 0), or stop the earlier server.
    priority: 28
    transient: true
    match:
      - text: Address already in use
      - text: listen EADDRINUSE
      - text: port is already allocated
      - text: Only one usage of each socket address
      - regex: 'Port \d+ (?:is|was) already in use'
    unless:
      - regex: '(?i)trying another|\bretrying\b'
      - *python-warning
    examples:
      match:
        - 'OSError: [Errno 98] Address already in use'
      no_match:
        - Port 5173 is already in use, trying another one...

  - id: download-failed
    category: network
    title: A download failed
    advice: Check the URL and the reason next to it. If the server or the network was at fault, a re-run may pass.
    priority: 15
    transient: true
    match:
      - text: Could not transfer artifact
      - text: Could not transfer metadata
      - text: Could not GET '
      - text: Could not HEAD '
      - text: Unable to load the service index for source
      - text: libmamba Download error
      - text: Multi-download failed
      - text: cannot reuse body, request must be retried
      - regex: '(?i:error):? (?:[Ff]ailed to|[Cc]ould not|[Uu]nable to) (?:download|fetch:? `?http)'
      - regex: 'Download error \(\d+\) '
      - regex: "error: downloading '.*' failed"
      - text: 'IOException: Error downloading ['
      - text: Could not get resource '
      - regex: 'Download(?:Failed)?(?:Error|Exception): \S'
      - regex: '(?:Error|Exception): .*\b(?:[Ee]rror|[Ff]ailure) (?:while |when )?downloading\b'
      - text: URL fetch failure on http
      - text: The Cypress App could not be downloaded
      - text: Failed to download resource "
      - text: ERR_PNPM_META_FETCH_FAIL
      - text: failed to download from `http
      - text: 'error: incomplete-download'
    unless:
      - *warning
      - *retrying
    examples:
      match:
        - 'error: failed to download from `https://crates.example.com/serde/1.0.0/download`'
      no_match:
        - 'Downloading from central: https://repo.example.com/shop.pom'
