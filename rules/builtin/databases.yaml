# Databases and message brokers.
version: 1
rules:
  - id: postgres-unavailable
    category: service
    title: PostgreSQL does not accept connections
    advice: Start the database before the tests and wait until it is ready, and check its host and port.
    priority: 37
    match:
      - regex: 'connection to server (?:at|on socket) .* failed: (?:Connection refused|No such file|server closed)'
      - regex: 'could not connect to server: (?:Connection refused|No such file)'
      - regex: 'Connection to \S+ refused\. Check that the hostname and port'
      - regex: '(?:ECONNREFUSED|dial tcp) \S+:5432\b(?:$|[^:]|: connect: connection refused)'
      - regex: 'Connect call failed \(''[^'']+'', 5432'
      - text: 'FATAL:  the database system is s'
      - text: server closed the connection unexpectedly
      - text: PG::ConnectionBad
      - text: terminating connection due to administrator command
      - regex: '(?:OperationalError|psql|Error)\b.*could not connect to server'
      - text: SSL connection has been closed unexpectedly
      - text: 'psycopg.OperationalError: connection failed'
      - text: SQLSTATE[08006]
    unless:
      - *retrying
      - regex: '\] FATAL:  the database system'
    examples:
      match:
        - 'psycopg2.OperationalError: connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused'
        - 'Error: connect ECONNREFUSED 127.0.0.1:5432'
      no_match:
        - 'LOG:  database system is ready to accept connections'

  - id: mysql-unavailable
    category: service
    title: MySQL does not accept connections
    advice: Start the database before the tests and wait until it is ready, and check its host, port or socket.
    priority: 37
    match:
      - regex: "Can't connect to (?:(?:local )?MySQL server|(?:local )?server (?:on|through))"
      - regex: '(?:ECONNREFUSED|dial tcp) \S+:3306\b(?:$|[^:]|: connect: connection refused)'
      - text: MySQL server has gone away
      - text: Lost connection to MySQL server
      - text: Communications link failure
      - text: SQLSTATE[HY000] [2002]
    unless:
      - *retrying
    examples:
      match:
        - "ERROR 2002 (HY000): Can't connect to local MySQL server through socket '/run/mysqld/mysqld.sock' (2)"
      no_match:
        - 'mysqld: ready for connections.'

  - id: redis-unavailable
    category: service
    title: Redis does not accept connections
    advice: Start Redis before the tests and wait until it is ready, and check its host and port.
    priority: 37
    match:
      - regex: 'redis\.exceptions\.(?:Connection|BusyLoading)Error'
      - regex: 'Error (?:111|61|99|10061) connecting to \S+:\d+'
      - regex: '(?:ECONNREFUSED|dial tcp) \S+:6379\b(?:$|[^:]|: connect: connection refused)'
      - regex: '(?:not connect|Unable to connect|Error connecting) to Redis'
      - regex: '(?:Redis::CannotConnectError|RedisClient::CannotConnectError|RedisConnection(?:Failure)?Exception|JedisConnectionException)'
    unless:
      - *retrying
      - *source-code
    examples:
      match:
        - 'redis.exceptions.ConnectionError: Error 111 connecting to cache:6379. Connection refused.'
      no_match:
        - Ready to accept connections tcp

  - id: database-unavailable
    category: service
    title: A database or message broker cannot be reached
    advice: Start the service before the tests and wait until it is ready, and check its host and port.
    priority: 36
    match:
      - regex: '(?:ServerSelectionTimeoutError|Mongo(?:ose)?ServerSelectionError|MongoNetworkError|MongoTimeoutException|MongoSocketOpenException)(?::|$)'
      - regex: '(?:NoBrokersAvailable|AMQPConnectionError|NoHostAvailable|NoNodeAvailableException|SequelizeConnectionRefusedError|CannotGetJdbcConnectionException|kombu\.exceptions\.OperationalError)(?:Exception)?(?::|$)'
      - regex: '(?:elasticsearch|elastic_transport|opensearchpy)(?:\.exceptions)?\.ConnectionError'
      - regex: '(?:ECONNREFUSED|dial tcp) \S+:(?:27017|5672|9092|9200|1433)\b(?:$|[^:]|: connect: connection refused)'
      - regex: 'ORA-125(?:41|14|05): '
      - text: Can't reach database server
      - text: Login timeout expired
      - text: while establishing a connection to SQL Server
      - text: client has run out of available brokers
      - text: Unable to acquire JDBC Connection
      - text: ActiveRecord::ConnectionNotEstablished
      - text: the database system is in recovery mode
      - text: Connection is not available, request timed out after
      - text: Timeout acquiring a connection. The pool is probably full
      - text: Timed out waiting for a node assignment
      - text: Could not connect to any servers in your MongoDB
      - text: Adaptive Server is unavailable
      - text: 'PSQLException: The connection attempt failed'
      - text: 'Error: Connection terminated unexpectedly'
    unless:
      - *retrying
      - *source-code
    examples:
      match:
        - 'pymongo.errors.ServerSelectionTimeoutError: localhost:27017: [Errno 111] Connection refused'
        - "Error: P1001: Can't reach database server at `db:5432`"
      no_match:
        - Connected to the database server

  - id: database-login-failed
    category: auth
    title: The database refused the login
    advice: Make the user and password in the job match the ones that the database was started with.
    priority: 41
    match:
      - text: password authentication failed for user
      - text: Access denied for user '
      - text: Login failed for user '
      - text: Peer authentication failed for user
      - text: no password supplied
      - text: no pg_hba.conf entry for
      - text: NOAUTH Authentication required
      - text: WRONGPASS invalid username
      - text: ORA-01017
      - regex: '(?:OperationFailure|MongoServerError): (?:Authentication failed|bad auth)'
      - regex: 'FATAL: +role "[^"]+" does not exist'
    unless:
      - regex: '\[\d+\] FATAL: '
    examples:
      match:
        - 'psycopg2.OperationalError: FATAL:  password authentication failed for user "shop"'
      no_match:
        - '2031-03-04 10:12:01.114 UTC [71] FATAL:  role "root" does not exist'

  - id: database-overloaded
    category: service
    title: The database has no connection or lock to spare
    advice: Close connections and transactions after each test, or run fewer tests against one database at a time.
    priority: 35
    transient: true
    match:
      - text: too many clients already
      - text: remaining connection slots are reserved
      - text: Too many connections
      - text: database is locked
      - text: Lock wait timeout exceeded
      - text: Deadlock found when trying to get lock
      - text: is being accessed by other users
      - regex: '(?:ERROR|Error|DeadlockDetected\)?): +deadlock detected'
      - regex: 'QueuePool limit of size \d+ overflow'
    unless:
      - *retrying
    examples:
      match:
        - 'sqlite3.OperationalError: database is locked'
      no_match:
        - max_connections = 100

  - id: database-missing
    category: config
    title: Database `{{name}}` does not exist
    advice: Create it in the job's set-up, or correct its name in the connection settings.
    priority: 35
    match:
      - regex: 'database "(?P<name>[^"]+)" does not exist'
      - regex: "Unknown database '(?P<name>[^']+)'"
      - text: ActiveRecord::NoDatabaseError
      - text: unable to open database file
    unless:
      - regex: '\[\d+\] FATAL: |NOTICE: '
    examples:
      match:
        - 'FATAL:  database "shop_test" does not exist'
      no_match:
        - 'NOTICE:  database "shop_test" does not exist, skipping'

  - id: database-schema-mismatch
    category: test
    title: The database lacks the table or column `{{name}}`
    advice: Add the missing migration, or run the migrations before the tests.
    priority: 27
    match:
      - regex: '(?:relation|column) "(?P<name>[^"]+)" (?:of relation "[^"]+" )?does not exist'
      - regex: 'no such (?:table|column): (?P<name>[\w.]+)'
      - regex: "Table '(?P<name>[^']+)' doesn't exist"
      - regex: "Unknown column '(?P<name>[^']+)' in '"
      - text: ActiveRecord::PendingMigrationError
      - text: Migrations are pending
    unless:
      - regex: '\[\d+\] ERROR: |NOTICE: '
    examples:
      match:
        - 'sqlite3.OperationalError: no such table: orders'
      no_match:
        - 'NOTICE:  relation "orders" does not exist, skipping'

  - id: database-migration-conflict
    category: config
    title: Database migrations conflict
    advice: Rebase on the base branch and renumber or merge the new migration. Never edit one that has been applied.
    priority: 34
    match:
      - text: Conflicting migrations detected
      - text: Multiple head revisions are present
      - text: InconsistentMigrationHistory
      - text: Migration checksum mismatch
      - text: Found more than one migration with version
      - text: Can't locate revision identified by
      - text: migrations.exceptions.NodeNotFoundError
    examples:
      match:
        - 'CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph'
      no_match:
        - Applying shop.0004_order_total... OK
