# One node on Postgres. See docs/install.md.
name: rouse

services:
  rouse:
    build: ..
    init: true
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      ROUSE_DATABASE: postgres://rouse:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/rouse?sslmode=disable
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
      ROUSE_GITHUB_TOKEN:
    # Rouse speaks plain HTTP, so only this machine may reach it.
    ports: ["127.0.0.1:4780:4780"]
    volumes: ["rouse:/var/lib/rouse"]
    # bubblewrap makes namespaces and mounts a /proc of its own. It needs no capability for that.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges=true
    cap_drop: [ALL]
    # Longer than --drain and the shutdown after it.
    stop_grace_period: 90s

  postgres:
    # No newer than the image's pg_dump, which `rouse backup` uses.
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: rouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because a first start has a temporary server on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rouse]
      interval: 2s
      retries: 60

volumes:
  rouse:
  postgres:
