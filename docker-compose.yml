# docker compose up --build --scale api=3 --scale worker=2, then open http://localhost:8000
name: greed

x-greed: &greed
  build: .
  init: true
  restart: unless-stopped
  # `greed serve` gives the requests under way 20 s.
  stop_grace_period: 30s
  # Each setting comes from your shell, or from a .env file beside this one.
  environment:
    GREED_REDIS_URL: ${GREED_REDIS_URL:-redis://redis:6379}
    GREED_TRUSTED_PROXIES: ${GREED_TRUSTED_PROXIES:-1}
    GREED_API_PROCESSES:
    GREED_CORS_ORIGINS:
    GREED_DURABILITY:
    GREED_LOBBY:
    GREED_LOG_LEVEL:
    GREED_MONITORS:
    GREED_PATH_PREFIX:
    GREED_QUEUE_URL:
    GREED_RATE_LIMIT:
    GREED_REDIS_CONNECTIONS:
    GREED_RETENTION_DAYS:
    GREED_STREAMS_PER_CLIENT:
    GREED_TABLES_DIR: ${GREED_TABLES_DIR:+/tables}
    GREED_TRUSTED_ACCOUNTS:
    GREED_WEBHOOK_HOSTS:
  volumes:
    # GREED_TABLES_DIR names a folder on the host. If it is not set, ./deploy is mounted, because
    # a mount needs a source, and nothing reads it.
    - type: bind
      source: ${GREED_TABLES_DIR:-./deploy}
      target: /tables
      read_only: true
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    image: haproxy:2.6-alpine
    command: [haproxy, -f, /usr/local/etc/haproxy/haproxy.cfg]
    restart: unless-stopped
    # HAProxy's usual stop waits for every connection, and a viewer's never ends.
    stop_signal: SIGTERM
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      api:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/healthz"]
      interval: 5s
      timeout: 5s
      start_period: 30s

  api:
    <<: *greed
    command: [greed, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1:8000"); c.request("GET", "/readyz"); exit(c.getresponse().status != 200)
      interval: 5s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *greed
    command: [greed, worker]
    healthcheck:
      test: [CMD, greed, worker, --check]
      interval: 15s
      timeout: 10s
      start_period: 30s

  redis:
    # This is the image's own Redis. The module first repairs a write that a crash cut short.
    build: .
    command: [python, -m, greed.server.stores.append_only_file,
              redis-server, --appendonly, "yes", --appendfsync, always, --aof-load-truncated, "no",
              --maxmemory-policy, noeviction, --lazyfree-lazy-expire, "yes", --protected-mode, "no"]
    restart: unless-stopped
    # The official Redis image has the same user, so a volume that it wrote opens here.
    user: "999"
    working_dir: /games
    volumes:
      - games:/games
    healthcheck:
      # -e: a Redis that is still loading its data answers with an error.
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 2s
      timeout: 5s
      start_period: 5m

volumes:
  games:
