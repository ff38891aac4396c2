# UNTESTED: no Docker engine has run this file.
# The gate on 127.0.0.1:7420, with its ledger in PostgreSQL. See docs/guides/install.md.
name: capstile

services:
  gate:
    build: ..
    init: true # reaps what the servers behind the gate leave
    environment:
      DB_PASSWORD: &password ${DB_PASSWORD:?set DB_PASSWORD, for example in docker/.env}
    volumes:
      - ./capstile.yaml:/var/lib/capstile/capstile.yaml:ro
    ports:
      - 127.0.0.1:7420:7420 # plain HTTP, so not beyond this machine
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      # The image has no curl.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/7420 &&
          printf 'GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' >&3 &&
          head -n 1 <&3 | grep -q ' 200 '
      interval: 5s # an idle gate tries a commit every 2 s
      start_period: 30s # a start takes seconds
    stop_grace_period: 35s # calls in flight have 25 s, and then the ledger closes
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: capstile
      POSTGRES_PASSWORD: *password
    volumes:
      - ledger:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the image prepares a new cluster.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, capstile]
      interval: 2s
      start_period: 30s
    restart: unless-stopped

volumes:
  ledger:
