# `docker compose up`, then open http://localhost:8000. The first operator's password is in
# `docker compose logs migrate`. Settings go in .env; see .env.example and docs/deployment.md.
name: stillhere

x-stillhere: &stillhere
  build: .
  init: true
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://stillhere@postgres:5432/stillhere
    PGPASSFILE: /passwords/pgpass
    REDIS_URL: redis://valkey:6379/0
    STILLHERE_HOME: /data
    STILLHERE_CACHE: /cache
    STILLHERE_DEMO: ${STILLHERE_DEMO:-}
    STILLHERE_DEMO_AT_FIRST: "on"
    STILLHERE_PUBLIC_URL: ${STILLHERE_PUBLIC_URL:-http://localhost:${STILLHERE_PORT:-8000}}
    # A proxy on this host arrives from the network's gateway, so naming any proxy trusts that too.
    STILLHERE_TRUSTED_PROXIES: ${STILLHERE_TRUSTED_PROXIES:+${STILLHERE_TRUSTED_PROXIES},${STILLHERE_NETWORK:-10.213.86}.1}
    PYTHONPATH: /extra
  # The name of a model, a shop or a mail server that runs on this host.
  extra_hosts:
    - host.docker.internal:host-gateway
  volumes:
    # Flows or an agent of your own.
    - ${STILLHERE_EXTRA_FOLDER:-./extra}:/extra:ro
    - home:/data
    - cache:/cache
    - passwords:/passwords:ro

x-running: &running
  <<: *stillhere
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    valkey:
      condition: service_healthy

x-timing: &timing
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # Makes the password at the first start, and leaves it where libpq in the other containers (user 10001)
    # looks for it. The image's own entry point then takes over.
    entrypoint:
      - sh
      - -euc
      - |
        (
          umask 077
          cd /passwords
          [ -s postgres ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > postgres
          echo "*:*:*:stillhere:$$(cat postgres)" > pgpass
          [ "$$(id -u)" != 0 ] || chown 10001 pgpass
        )
        exec docker-entrypoint.sh "$$@"
      - entrypoint
    # A worker needs up to 28 connections, so 300 is enough for eight. A failed statement, or the row that
    # it broke on, may hold a customer's words, and stays out of the log.
    command: postgres -c max_connections=300 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: stillhere
      POSTGRES_DB: stillhere
      POSTGRES_PASSWORD_FILE: /passwords/postgres
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql
      - passwords:/passwords
    healthcheck:
      # Over TCP: while it makes the database, the image runs a passing server on the socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stillhere]
      interval: 3s
      retries: 40

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    # It carries only wake-ups and news, so it saves nothing.
    command: [valkey-server, --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 3s
      retries: 20

  migrate:
    <<: *stillhere
    command: [stillhere, prepare]
    depends_on:
      postgres:
        condition: service_healthy
      valkey:
        condition: service_healthy

  web:
    <<: *running
    command: [stillhere, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${STILLHERE_BIND:-127.0.0.1}:${STILLHERE_PORT:-8000}:8000
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *running
    command: [stillhere, worker]
    # Time for running turns to end. One that is cut short is finished by another worker.
    stop_grace_period: 30s
    healthcheck:
      <<: *timing
      test: [CMD, stillhere, healthcheck, worker]

  scheduler:
    <<: *running
    command: [stillhere, scheduler]
    healthcheck:
      <<: *timing
      test: [CMD, stillhere, healthcheck, scheduler]

networks:
  default:
    ipam:
      config:
        # Left to Docker, the gateway could change whenever the network is made again.
        - subnet: ${STILLHERE_NETWORK:-10.213.86}.0/24
          gateway: ${STILLHERE_NETWORK:-10.213.86}.1

volumes:
  postgres:
  # The generated keys. Without them the database cannot be read: back them up.
  home:
  passwords:
  cache:
