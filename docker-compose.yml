# The site with several workers, PostgreSQL and Redis. docs/hosting.md says what goes in `.env`.
services:
  app:
    build: .
    command: ["turtles", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "${TURTLES_WORKERS:-2}"]
    environment:
      TURTLES_PUBLIC_URL: ${TURTLES_PUBLIC_URL:?put the address of the site in .env}
      DATABASE_URL: postgres://turtles@postgres:5432/turtles
      # Not in the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random password in .env}
      REDIS_URL: redis://redis:6379/0
      # Whose X-Forwarded-For is believed. A proxy on this machine arrives from the network's gateway.
      FORWARDED_ALLOW_IPS: ${TURTLES_NETWORK:-172.30.87}.1,${TURTLES_PROXY:-127.0.0.1}
    ports:
      - "${TURTLES_LISTEN:-127.0.0.1:8000}:8000"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    init: true
    cap_drop: [ALL]
    restart: unless-stopped
    logging: &rotated
      driver: local

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: turtles
      POSTGRES_DB: turtles
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random password in .env}
    # Each worker has a pool of up to 20, so this is room for 10 workers.
    command: ["postgres", "-c", "max_connections=220"]
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that first sets the database up answers only on its local socket.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-p", "5432", "-U", "turtles"]
      interval: 5s
      retries: 24
    restart: unless-stopped
    logging: *rotated

  redis:
    image: redis:7
    # It only passes word of changes between workers, and has nothing to keep.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    tmpfs: [/data]
    healthcheck:
      test: ["CMD", "redis-cli", "-h", "127.0.0.1", "-p", "6379", "ping"]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging: *rotated

networks:
  default:
    ipam:
      config:
        - subnet: ${TURTLES_NETWORK:-172.30.87}.0/24

volumes:
  data:
  database:
