# One server on SQLite. Put the variables below in deploy/.env, then:
#
#   docker compose -f deploy/compose.yaml up -d
#
# GitHub must reach port 8080, through a proxy that adds TLS.
name: citriage

services:
  citriage:
    build: ..
    restart: unless-stopped
    # The server takes up to 20 seconds to finish the work in progress.
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    ports:
      - "8080:8080"
      - "127.0.0.1:8081:8081"
    environment:
      CITRIAGE_ADMIN_LISTEN: ":8081"
      CITRIAGE_ADMIN_PASSWORD: ${CITRIAGE_ADMIN_PASSWORD:?choose a password for /metrics and the dashboard}
      # Those with no value are passed on if they are set.
      CITRIAGE_WEBHOOK_SECRET:
      CITRIAGE_GITHUB_APP_ID:
      CITRIAGE_GITHUB_APP_KEY:
      CITRIAGE_GITHUB_TOKEN:
      CITRIAGE_GITHUB_API_URL:
      CITRIAGE_JENKINS_URL:
      CITRIAGE_JENKINS_USER:
      CITRIAGE_JENKINS_TOKEN:
      CITRIAGE_REPOS:
      CITRIAGE_POLL:
    volumes:
      - data:/data

volumes:
  data:
