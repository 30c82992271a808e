# TLS certificates and handshakes.
version: 1
rules:
  - id: tls-certificate-expired
    category: network
    title: A TLS certificate has expired
    advice: Renew the server's certificate. If it is valid, update the agent's CA certificates and check its clock.
    priority: 43
    match:
      - text: certificate has expired
      - text: CertificateExpiredException
      - text: 'invalid peer certificate: Expired'
      - text: certificate is not yet valid
      - regex: 'CERT_HAS_EXPIRED|ERR_CERT_DATE_INVALID'
    examples:
      match:
        - 'x509: certificate has expired or is not yet valid: current time 2031-01-05T10:00:00Z is after 2030-12-31T23:59:59Z'
      no_match:
        - Certificate will not expire

  - id: tls-certificate-untrusted
    category: network
    title: A TLS certificate is not trusted
    advice: Install the CA certificates that the server or proxy needs on the agent, and check that the certificate covers this host name.
    priority: 41
    match:
      - text: certificate verify failed
      - text: certificate signed by unknown authority
      - text: unable to get local issuer certificate
      - text: SSL certificate problem
      - text: server certificate verification failed
      - text: PKIX path building failed
      - text: PKIX path validation failed
      - text: unable to find valid certification path
      - text: signed certificate in certificate chain
      - text: unable to verify the first certificate
      - text: 'x509: certificate is valid for'
      - text: 'tls: failed to verify certificate'
      - text: invalid peer certificate
      - text: no alternative certificate subject name matches
      - text: The remote certificate is invalid
      - text: 'ERROR: cannot verify'
      - text: Problem with the SSL CA cert
      - text: The certificate is NOT trusted
      - text: 'curl: (60)'
      - text: 'curl: (77)'
      - text: No subject alternative DNS name matching
      - regex: 'Error: self.signed certificate'
      - regex: '\b(?:SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT)\b'
      - text: error setting certificate verify locations
      - text: error setting certificate file
      - text: Could not find a suitable TLS CA certificate bundle
      - text: trustAnchors parameter must be non-empty
      - text: certificate relies on legacy Common Name
      - text: Peer's Certificate issuer is not recognized
      - regex: 'CERTIFICATE_VERIFY_FAILED|UNABLE_TO_GET_ISSUER_CERT|ERR_TLS_CERT_ALTNAME_INVALID|ERR_CERT_AUTHORITY_INVALID'
      - regex: 'CRYPT_E_REVOCATION_OFFLINE|CRYPT_E_NO_REVOCATION_CHECK|SEC_E_UNTRUSTED_ROOT'
    unless:
      - *says-retrying
      - regex: '\[warning\]'
      - regex: '\blevel=warn'
    examples:
      match:
        - "fatal: unable to access 'https://git.example.com/shop.git/': SSL certificate problem: unable to get local issuer certificate"
      no_match:
        - Generating a self-signed certificate for the test server

  - id: tls-handshake-failed
    category: network
    title: The TLS connection failed
    advice: Check that client and server share a TLS version and that the port speaks TLS. If the connection was only cut, a re-run may pass.
    priority: 33
    match:
      - regex: '\[SSL: [A-Z0-9_]+\]'
      - regex: 'SSL routines:\w*:[a-zA-Z]'
      - regex: '\b(?:SSLHandshakeException|SSLException|SSLEOFError|SSLError): '
      - text: 'Received fatal alert:'
      - text: gnutls_handshake() failed
      - text: GnuTLS recv error
      - text: 'tls: handshake failure'
      - text: EOF occurred in violation of protocol
      - text: Unable to establish SSL connection
      - text: The SSL connection could not be established
      - text: Could not create SSL/TLS secure channel
      - text: server gave HTTP response to HTTPS client
      - text: first record does not look like a TLS handshake
      - text: 'curl: (35)'
      - text: Remote host terminated the handshake
      - text: 'tls: bad record MAC'
      - regex: 'SSL_ERROR_SYSCALL'
    unless:
      - *retrying-or-source
    examples:
      match:
        - 'javax.net.ssl.SSLHandshakeException: Received fatal alert: protocol_version'
      no_match:
        - '* TLSv1.3 (OUT), TLS handshake, Client hello (1):'
