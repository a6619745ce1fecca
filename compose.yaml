# Untried: this file has never been run. See docs/scaling.md.
x-footnote: &footnote
  build: .
  env_file: .env
  environment:
    REDIS_URL: redis://redis:6379
    FOOTNOTE_HOME: /home/node/.footnote
    FOOTNOTE_HEALTH: "8080"
  volumes:
    - home:/home/node/.footnote
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:8080').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    start_period: 30s
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

services:
  bot: *footnote

  worker:
    <<: *footnote
    command: ["worker"]
    deploy:
      replicas: 2

  # It has no password, so it publishes no port.
  redis:
    image: redis:7-alpine
    # No snapshots: one would keep text that has since been forgotten.
    command: ["redis-server", "--appendonly", "yes", "--save", "", "--maxmemory-policy", "noeviction"]
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
    restart: unless-stopped

volumes:
  home:
  redis:
