# Cloud APIs, credentials, Terraform and test browsers.
version: 1
rules:
  - id: cloud-credentials-missing
    category: auth
    title: The job has no cloud credentials
    advice: Give the job the credentials, or mock the cloud service in these tests. Jobs for forks usually get no secrets.
    priority: 41
    match:
      - text: Unable to locate credentials
      - text: Could not load credentials from any providers
      - text: Credentials could not be loaded
      - text: NoCredentialProviders
      - text: No valid credential sources found
      - text: Unable to load AWS credentials
      - text: Unable to load credentials from any of the providers
      - text: Missing credentials in config
      - text: failed to refresh cached credentials
      - text: DefaultCredentialsError
      - text: could not find default credentials
      - text: Could not load the default credentials
      - text: Could not automatically determine credentials
      - text: DefaultAzureCredential failed to retrieve a token
      - text: Please run 'az login'
      - text: You do not currently have an active account selected
      - text: PartialCredentialsError
    unless:
      - *warning
      - *source-code
    examples:
      match:
        - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
      no_match:
        - Found credentials in environment variables.

  - id: cloud-access-denied
    category: auth
    title: The cloud provider refused access
    advice: Check that the job's credentials are current and that their role allows this action on this resource.
    priority: 41
    match:
      - regex: 'An error occurred \((?:AccessDenied\w*|ExpiredToken\w*|InvalidClientTokenId|UnauthorizedOperation|UnrecognizedClientException|AuthFailure|403)\)'
      - regex: '(?:api error |Error Code: |<Code>)(?:AccessDenied|ExpiredToken)'
      - regex: '\bAADSTS\d+: '
      - regex: 'Permission ''[\w.]+'' denied on resource'
      - regex: 'does not have [\w.]+ access to the Google Cloud'
      - text: not authorized to perform
      - text: security token included in the request is
      - text: InvalidAccessKeyId
      - text: Access Key Id you provided does not exist
      - text: SignatureDoesNotMatch
      - text: does not have authorization to perform action
      - text: AuthorizationPermissionMismatch
      - text: 'PERMISSION_DENIED: '
      - text: code = PermissionDenied
      - text: code = Unauthenticated
      - text: 'invalid_grant: '
      - text: 'AccessDenied: Access Denied'
      - text: There was a problem refreshing your current auth tokens
      - text: AuthorizationFailed
      - text: Request had insufficient authentication scopes
      - text: Request had invalid authentication credentials
      - text: Anonymous caller does not have
      - text: Server failed to authenticate the request
      - text: Could not assume role with OIDC
      - text: Error when retrieving token from sso
      - text: The caller does not have permission
      - text: The provided token has expired
      - text: failed to generate Google Cloud federated token
    examples:
      match:
        - 'An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'
      no_match:
        - Assuming role with OIDC

  - id: cloud-quota-exceeded
    category: service
    title: A quota or capacity limit was reached
    advice: Free unused resources, ask for a higher quota, or use another region or machine type.
    priority: 41
    match:
      - text: InsufficientInstanceCapacity
      - text: does not have enough resources available to fulfill
      - text: 'Quota exceeded for '
      - text: You exceeded your current quota
      - text: insufficient_quota
      - text: credit balance is too low
      - regex: 'Quota ''\w+'' exceeded'
      - regex: '(?:Vcpu|Vpc|Address|Instance)LimitExceeded'
      - regex: 'ZONE_RESOURCE_POOL_EXHAUSTED'
    examples:
      match:
        - "Error: Quota 'NVIDIA_T4_GPUS' exceeded. Limit: 4.0 in region us-east1."
      no_match:
        - 'Quota: 4 of 8 used'

  - id: cloud-request-failed
    category: service
    title: A cloud API rejected the request (`{{code}}`)
    advice: Check the resource and the parameters that the message names, and the region that the job uses.
    priority: 21
    match:
      - regex: 'An error occurred \((?P<code>[\w.]+)\) when calling the'
      - regex: 'operation error \w[\w ]*: \w+, .*api error (?P<code>[\w.]+)'
      - regex: 'google\.api_core\.exceptions\.(?P<code>\w+): '
      - regex: 'azure\.core\.exceptions\.(?P<code>\w+): '
      - regex: '\b(?P<code>ServiceUnavailable|InternalServer|BadGateway|GatewayTimeout|APIStatus|Overloaded)(?:Error|Exception): \S'
      - regex: '\b(?P<code>AmazonS3|AmazonService|S3|Storage|Sts|DynamoDb)Exception: .*Status Code'
    unless:
      - *retrying
    examples:
      match:
        - 'botocore.errorfactory.NoSuchBucket: An error occurred (NoSuchBucket) when calling the GetObject operation'
      no_match:
        - An error occurred in none of the 12 uploads

  - id: api-key-rejected
    category: auth
    title: An API key or token is missing or wrong
    advice: Give the job the secret and check that it has not expired, or mock the service in tests. Jobs for forks usually get no secrets.
    priority: 38
    match:
      - text: Incorrect API key provided
      - text: The api_key client option must be set
      - text: Could not resolve authentication method
      - text: invalid x-api-key
      - text: API key not valid
      - text: set the GH_TOKEN environment variable
      - text: Token required because branch is protected
      - text: Token required - not valid tokenless upload
      - text: Parameter token or opts.auth is required
      - text: api_key not configured
      - text: ENOGHTOKEN
      - text: EINVALIDGHTOKEN
      - text: Not authorized. Please check the
      - regex: '(?:Error|error|Exception|HTTP 401|gh)\b.*\bBad credentials'
      - regex: '\bAuthenticationError: \w'
      - regex: '(?:Error|ERROR|error|Exception)\b.*\b(?:Invalid|invalid|Missing|No) API [Kk]ey'
      - text: '"message": "Bad credentials"'
      - text: Token is required (`token=True`)
      - text: Could not find kaggle.json
      - text: 'please run:  gh auth login'
      - text: API key is invalid
      - text: Did not find openai_api_key
      - text: requires an authenticated account
      - text: 'Error: No existing credentials found'
      - text: Failed to authenticate, have you run firebase login
      - text: it's necessary to set a CLOUDFLARE_API_TOKEN
      - text: 'HttpError: Requires authentication'
      - regex: '(?:rror|RROR|atal)\b.*\b[A-Z_]*(?:_TOKEN|_API_KEY|_PASSWORD)\W? .{0,21}(?:is not set|is required|is missing|is empty|is not defined|must be set)'
      - regex: '(?:rror|RROR)\b.*\bNo (?:GitHub|GitLab|npm|API|auth) token (?:specified|found|provided)'
    unless:
      - *source-code
      - regex: '(?i)\bskipping\b|\bcontinuing\b'
    examples:
      match:
        - 'openai.AuthenticationError: Error code: 401 - Incorrect API key provided'
        - 'HttpError: Bad credentials'
        - 'Error: DEPLOY_TOKEN is not set'
      no_match:
        - Using API key from the environment

  - id: signing-failed
    category: auth
    title: Signing failed for lack of a key or certificate
    advice: Give the job the signing key, or skip signing in pull requests. Jobs for forks usually get no secrets.
    priority: 34
    match:
      - text: 'signing failed: No secret key'
      - text: no default secret key
      - text: gpg failed to sign the data
      - text: No signing certificate "
      - text: requires a provisioning profile
      - text: requires a development team
      - text: errSecInternalComponent
      - text: because it has no configured signatory
      - text: Keystore was tampered with, or password was incorrect
      - regex: 'Keystore file .* not found for signing config'
      - regex: "No profiles for '[^']+' were found"
      - text: 'decryption failed: No secret key'
      - text: 'gpg: signing failed: Bad passphrase'
      - text: MAC verification failed during PKCS12 import
    examples:
      match:
        - 'gpg: signing failed: No secret key'
      no_match:
        - 'gpg: Good signature from "Release key"'

  - id: terraform-state-locked
    category: infrastructure
    title: The Terraform state is locked
    advice: Another run holds the lock. Re-run when it ends; unlock by force only if that run is dead.
    priority: 38
    transient: true
    match:
      - text: Error acquiring the state lock
    examples:
      match:
        - 'Error: Error acquiring the state lock'
      no_match:
        - Acquiring state lock. This may take a few moments...

  - id: terraform-config-invalid
    category: config
    title: The Terraform configuration is not valid
    advice: Fix the block that the message names; `terraform validate` finds most such faults.
    priority: 29
    match:
      - regex: 'Error: (?:Unsupported (?:argument|attribute|block type|Terraform Core)|Missing required argument|Reference to undeclared|No value for required variable|Invalid (?:reference|for_each|count argument|function argument))'
    examples:
      match:
        - '│ Error: Unsupported argument'
      no_match:
        - 'Warning: Argument is deprecated'

  - id: terraform-provider-missing
    category: dependency
    title: A Terraform provider or module cannot be installed
    advice: Check its source and version constraint, and update the lock file with `terraform init -upgrade`.
    priority: 29
    match:
      - text: Failed to query available provider packages
      - text: 'Error: Inconsistent dependency lock file'
      - text: 'Error: Failed to install provider'
      - text: 'Error: Module not installed'
    examples:
      match:
        - '│ Error: Failed to query available provider packages'
      no_match:
        - Installing hashicorp/random v3.6.0...

  - id: browser-missing
    category: dependency
    title: The test browser or its driver is missing or mismatched
    advice: Install the browser in the job, in the version that the driver or test library expects.
    priority: 38
    match:
      - text: version of ChromeDriver only supports Chrome version
      - text: "Executable doesn't exist at "
      - text: executable needs to be in PATH
      - text: cannot find Chrome binary
      - text: Could not find Chrom
      - text: Could not find expected browser
      - text: the Cypress binary is missing
      - text: NoSuchDriverException
      - regex: 'No binary for \w+ browser on your platform'
    examples:
      match:
        - "browserType.launch: Executable doesn't exist at /home/ci/.cache/ms-playwright/chromium-1105/chrome"
      no_match:
        - Downloading Chromium 123.0 (playwright build v1105)

  - id: browser-crashed
    category: crash
    title: The test browser crashed or did not start
    advice: Run it headless, and give its container enough memory and shared memory.
    priority: 28
    match:
      - text: Chrome failed to start
      - text: DevToolsActivePort file doesn't exist
      - text: Failed to launch the browser process
      - text: session deleted because of page crash
      - text: chrome not reachable
      - text: Renderer process just crashed
      - text: No usable sandbox!
      - text: ': Page crashed'
      - text: ': Target crashed'
      - text: Cannot start Chrome
    examples:
      match:
        - 'selenium.common.exceptions.WebDriverException: Message: unknown error: Chrome failed to start: exited abnormally.'
      no_match:
        - 'ERROR:bus.cc(407)] Failed to connect to the bus: Could not parse server address'

  - id: authentication-failed
    category: auth
    title: Authentication failed
    advice: Check that the job has the credential and that it has not expired. Jobs for forks usually get no secrets.
    priority: 20
    match:
      - regex: '(?:ERROR|[Ee]rror|Exception|fatal|FATAL)\b.*\b(?:[Aa]uthentication (?:failed|required|failure)|[Ff]ailed to authenticate|[Ii]nvalid credentials)'
      - regex: '(?:ERROR|[Ee]rror|Exception|fatal|FATAL)\b.*(?:[Tt]oken (?:has expired|is expired|expired|is invalid)|[Ii]nvalid (?:access |auth )?token\b|: Unauthorized\b|: Access [Dd]enied)'
      - regex: '(?:AuthenticationException|AuthenticationFailedError|AuthenticationFailedException|AuthorizationError|AuthorizationException): \S'
      - regex: '(?:UnauthorizedError|UnauthorizedException|ForbiddenError|ForbiddenException|PermissionDeniedError|AccessDeniedError|CredentialsError|CredentialsException): \S'
    unless:
      - *warning
      - *source-code
      - regex: '(?i)\bassert|\bexpected\b|SyntaxError'
    examples:
      match:
        - 'paramiko.ssh_exception.AuthenticationException: Authentication failed.'
        - 'acme.client.AuthenticationException: no method left'
      no_match:
        - test_invalid_credentials PASSED
