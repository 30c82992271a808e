# Error answers from HTTP and gRPC servers.
version: 1
rules:
  - id: http-client-error
    category: service
    title: Server `{{host}}` rejected the request ({{status}})
    advice: The server rejected the request, so a re-run is unlikely to help. Check the URL, the names in it and what was sent.
    priority: 28
    match:
      - regex: '\b(?P<status>40[02459]|41[0-5]|42[2-4]) (?:Client|Server) Error\b.* for url: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '(?:Client|Server) error ''(?P<status>40[02459]|41[0-5]|42[2-4]) [^'']*'' for url ''https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'HTTP (?:status (?:client|server) error \(|error )?(?P<status>40[02459]|41[0-5]|42[2-4])\b.* (?:for url|while getting) [<(]?https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'returned HTTP response code: (?P<status>40[02459]|41[0-5]|42[2-4]) for URL: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?P<status>40[02459]|41[0-5]|42[2-4]) (?:Client|Server) Error\b'
      - regex: '\bHTTP ?[Ee]rror:? (?:Response code |HTTP |code )?(?P<status>40[02459]|41[0-5]|42[2-4])\b'
      - regex: '(?:returned error|Server returned|responded with(?: a)?(?: status(?: code| of)?)?|[Ff]ailed with (?:HTTP )?status(?: code)?|Received status code|[Uu]nexpected (?:HTTP |http )?(?:response|status)(?: code| status)?|Return code is|does not indicate success|returned an error|[Bb]ad (?:status code|response)|Error code|response was):? \(?(?P<status>40[02459]|41[0-5]|42[2-4])\b'
      - regex: 'status code: (?P<status>40[02459]|41[0-5]|42[2-4]), reason phrase'
      - regex: 'npm (?:ERR!|error) code E(?P<status>40[02459]|41[0-5]|42[2-4])\b'
      - regex: '(?:ClientResponseError: |googleapi: Error |<HttpError |ERR_PNPM_FETCH_|Last response: |GithubException: )(?P<status>40[02459]|41[0-5]|42[2-4])\b'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception)\b.*\bHTTP (?P<status>400|404|409|410|422)\b'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception|fatal|ERR!)\b.*\b(?P<status>40[0259]|41[0-5]|422)[: ]\s*[("]?(?:Bad Request|Unprocessable|Payment Required|Method Not Allowed)'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception|fatal|ERR!)\b.*\b(?P<status>404)(?: |  |: | \()(?:Not Found|NOT FOUND)'
      - text: HTTP response code said error
    unless:
      - *expected-status
      - *apt-or-job-warning
      - regex: 'Trying other mirror'
        within: 1
    examples:
      match:
        - 'requests.exceptions.HTTPError: 422 Client Error: Unprocessable Entity for url: https://api.example.com/v1/orders'
        - 'urllib.error.HTTPError: HTTP Error 404: Not Found'
        - 'curl: (22) The requested URL returned error: 404'
      no_match:
        - 127.0.0.1 - - "GET /favicon.ico HTTP/1.1" 404 -
        - 'AssertionError: expected 200 OK, got 404 Not Found'

  - id: http-server-error
    category: service
    title: Server `{{host}}` answered with an error ({{status}})
    advice: Re-run once the server has recovered. If the job starts that server itself, look in its log.
    priority: 33
    transient: true
    match:
      - regex: '\b(?P<status>50[0-47]|52[0-49]) (?:Client|Server) Error\b.* for url: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '(?:Client|Server) error ''(?P<status>50[0-47]|52[0-49]) [^'']*'' for url ''https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'HTTP (?:status (?:client|server) error \(|error )?(?P<status>50[0-47]|52[0-49])\b.* (?:for url|while getting) [<(]?https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'returned HTTP response code: (?P<status>50[0-47]|52[0-49]) for URL: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?P<status>50[0-47]|52[0-49]) (?:Client|Server) Error\b'
      - regex: '\bHTTP ?[Ee]rror:? (?:Response code |HTTP |code )?(?P<status>50[0-47]|52[0-49])\b'
      - regex: '(?:returned error|Server returned|responded with(?: a)?(?: status(?: code| of)?)?|[Ff]ailed with (?:HTTP )?status(?: code)?|Received status code|[Uu]nexpected (?:HTTP |http )?(?:response|status)(?: code| status)?|Return code is|does not indicate success|returned an error|[Bb]ad (?:status code|response)|Error code|response was):? \(?(?P<status>50[0-47]|52[0-49])\b'
      - regex: 'status code: (?P<status>50[0-47]|52[0-49]), reason phrase'
      - regex: 'npm (?:ERR!|error) code E(?P<status>50[0-47]|52[0-49])\b'
      - regex: '(?:ClientResponseError: |googleapi: Error |<HttpError |ERR_PNPM_FETCH_|Last response: |GithubException: )(?P<status>50[0-47]|52[0-49])\b'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception|fatal|ERR!)\b.*\b(?P<status>50[0-47]|52[0-49])[: ]\s*[("]?(?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time|Backend (?:unavailable|is unhealthy)|first byte timeout)'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception)\b.*\bHTTP (?P<status>50[0234])\b'
      - regex: 'Failed to transfer file.* with status code (?P<status>50[0234])'
      - regex: '(?:Transfer failed for|Failed to fetch) \S+ +(?P<status>50[0234]) '
      - regex: 'https response error StatusCode: (?P<status>50[0234])'
      - regex: 'too many (?P<status>50[0234]) error responses'
      - regex: 'failed to get successful HTTP response from .*, got (?P<status>50[0234])'
      - regex: 'reading https?://\S+ (?P<status>50[0234]) [A-Z]'
      - regex: 'An error occurred \((?:ServiceUnavailable|InternalError|InternalFailure|50[023])\)'
      - regex: '(?:ServiceUnavailable|InternalServerError|BadGateway|ServiceUnavailableError): (?P<status>50[0234])'
      - text: registry error parsing json
      - text: No server is currently available to service your request
      - text: overloaded_error
      - text: upstream connect error or disconnect/reset
      - regex: 'storage URL during POST: (?P<status>50[0234])'
      - regex: 'Error: Status (?P<status>50[0234]) trying to'
    unless:
      - *expected-status
      - *apt-or-job-warning
      - regex: 'Trying other mirror'
        within: 1
    examples:
      match:
        - "httpx.HTTPStatusError: Server error '503 Service Unavailable' for url 'https://api.example.com/v1/rates'"
        - 'Error response from daemon: received unexpected HTTP status: 502 Bad Gateway'
        - 'Error: the upload endpoint responded with 500'
      no_match:
        - HTTP Error 503 thrown while requesting the index. Retrying in 2s
        - test_returns_500_on_error PASSED

  - id: http-unauthorized
    category: auth
    title: Server `{{host}}` refused access ({{status}})
    advice: Check that the job has the credential, that it has not expired and that it allows this action. Jobs for forks usually get no secrets.
    priority: 33
    match:
      - regex: '\b(?P<status>40[13]) (?:Client|Server) Error\b.* for url: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '(?:Client|Server) error ''(?P<status>40[13]) [^'']*'' for url ''https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'HTTP (?:status (?:client|server) error \(|error )?(?P<status>40[13])\b.* (?:for url|while getting) [<(]?https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'returned HTTP response code: (?P<status>40[13]) for URL: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?P<status>40[13]) (?:Client|Server) Error\b'
      - regex: '\bHTTP ?[Ee]rror:? (?:Response code |HTTP |code )?(?P<status>40[13])\b'
      - regex: '(?:returned error|Server returned|responded with(?: a)?(?: status(?: code| of)?)?|[Ff]ailed with (?:HTTP )?status(?: code)?|Received status code|[Uu]nexpected (?:HTTP |http )?(?:response|status)(?: code| status)?|Return code is|does not indicate success|returned an error|[Bb]ad (?:status code|response)|Error code|response was):? \(?(?P<status>40[13])\b'
      - regex: 'status code: (?P<status>40[13]), reason phrase'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception|fatal|ERR!)\b.*\b(?P<status>40[13])[: ]\s*[(\"]?(?:Unauthorized|UNAUTHORIZED|Forbidden|FORBIDDEN|Bad credentials)'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception)\b.*\bHTTP (?P<status>40[13])\b'
      - regex: 'npm (?:ERR!|error) code E(?P<status>40[13])\b'
      - regex: '(?:ClientResponseError: |googleapi: Error |<HttpError |ERR_PNPM_FETCH_|Last response: |GithubException: )(?P<status>40[13])\b'
      - regex: 'Failed to transfer file.* with status code (?P<status>40[13])'
      - regex: '(?:[Tt]ransfer failed for|Failed to fetch|Authentication failed for|Authorization failed for) \S+ +(?P<status>40[13]) '
      - regex: 'https response error StatusCode: (?P<status>40[13])'
      - regex: 'reading https?://\S+ (?P<status>40[13]) [A-Z]'
      - regex: '\(HTTP (?P<status>40[13])\)$'
      - text: 'Access denied to: http'
      - text: Not authorized , ReasonPhrase
    unless:
      - *expected-status
      - *apt-or-job-warning
    examples:
      match:
        - 'requests.exceptions.HTTPError: 401 Client Error: Unauthorized for url: https://api.example.com/v1/me'
        - npm ERR! code E403
        - "Could not GET 'https://repo.example.com/shop.pom'. Received status code 403 from server: Forbidden"
      no_match:
        - 127.0.0.1 - - "GET /admin HTTP/1.1" 403 -

  - id: http-rate-limited
    category: service
    title: Server `{{host}}` is limiting requests
    advice: Re-run later. To stay under the limit, authenticate the requests, cache their answers or make fewer of them.
    priority: 40
    transient: true
    match:
      - regex: '\b(?P<status>429) (?:Client|Server) Error\b.* for url: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '(?:Client|Server) error ''(?P<status>429) [^'']*'' for url ''https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'HTTP (?:status (?:client|server) error \(|error )?(?P<status>429)\b.* (?:for url|while getting) [<(]?https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: 'returned HTTP response code: (?P<status>429) for URL: https?://(?:[^/@\s]+@)?(?P<host>[\w.-]*\w)'
      - regex: '\b(?P<status>429) (?:Client|Server) Error\b'
      - regex: '\bHTTP ?[Ee]rror:? (?:Response code |HTTP |code )?(?P<status>429)\b'
      - regex: '(?:returned error|Server returned|responded with(?: a)?(?: status(?: code| of)?)?|[Ff]ailed with (?:HTTP )?status(?: code)?|Received status code|[Uu]nexpected (?:HTTP |http )?(?:response|status)(?: code| status)?|Return code is|does not indicate success|returned an error|[Bb]ad (?:status code|response)|Error code|response was):? \(?(?P<status>429)\b'
      - regex: 'status code: (?P<status>429), reason phrase'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception|fatal|ERR!)\b.*\b(?P<status>429)[: ]\s*[(\"]?(?:Too Many Requests|TOO MANY)'
      - regex: '(?:ERROR|[Ee]rror|[Ff]ailed|Exception)\b.*\bHTTP (?P<status>429)\b'
      - regex: 'npm (?:ERR!|error) code E(?P<status>429)\b'
      - regex: '(?:ClientResponseError: |googleapi: Error |<HttpError |ERR_PNPM_FETCH_|Last response: |GithubException: )(?P<status>429)\b'
      - text: API rate limit exceeded
      - text: exceeded a secondary rate limit
      - text: ': rate limit exceeded'
      - text: 'RateLimitError:'
      - text: 'RateLimitExceededException:'
      - text: ThrottlingException
      - text: TooManyRequestsException
      - text: RequestLimitExceeded
      - text: Please reduce your request rate
      - text: too many 429 error responses
      - text: Rate limit reached for
      - regex: '(?:^|: )429 Too Many Requests'
      - text: An error occurred (SlowDown)
      - text: An error occurred (Throttling)
      - text: 'RESOURCE_EXHAUSTED: Too many'
      - text: abuse detection mechanism
      - text: You have exceeded your rate limit
      - text: We had to rate limit
      - regex: '(?:Error|ERROR|error|Exception)\b.*(?:[Rr]ate limit exceeded|Rate exceeded|Too Many Requests)'
      - regex: '(?:RateLimit|TooManyRequests|Throttling)(?:Exceeded)?(?:Error|Exception): '
    unless:
      - *expected-status
      - *apt-or-job-warning
    examples:
      match:
        - 'urllib.error.HTTPError: HTTP Error 429: Too Many Requests'
        - 'HTTP 403: API rate limit exceeded for 192.0.2.8.'
      no_match:
        - 'X-RateLimit-Remaining: 4990'

  - id: grpc-unavailable
    category: service
    title: A gRPC service is unavailable
    advice: Check that the service is running at that address. A re-run may pass.
    priority: 25
    transient: true
    match:
      - text: 'rpc error: code = Unavailable'
      - text: status = StatusCode.UNAVAILABLE
      - text: 'StatusRuntimeException: UNAVAILABLE'
      - text: 'Error: 14 UNAVAILABLE'
    unless:
      - *says-retrying
    examples:
      match:
        - 'rpc error: code = Unavailable desc = transport is closing'
      no_match:
        - 'rpc finished: code = OK'
