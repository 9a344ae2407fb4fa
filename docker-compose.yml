# Settings come from the shell, or from a .env file beside this one. See docs/operator/running.md.
name: revolver-noir

services:
  server:
    build: .
    image: revolver-noir
    pull_policy: never # it is built here, and is in no registry
    restart: unless-stopped
    ports:
      # On every interface, or only on REVOLVER_HOST.
      - "${REVOLVER_HOST:+[${REVOLVER_HOST}]:}${REVOLVER_PORT:-8765}:${REVOLVER_PORT:-8765}"
    # Compose takes `$word` out of a password. So the server also gets the line as it was typed, and does not
    # start if the two differ. This needs Compose 2.30; with an older one, delete the next line.
    env_file: [{ path: .env, required: false, format: raw }]
    environment:
      REVOLVER_COMPOSE_PASSWORD: ${REVOLVER_PASSWORD:-}
      REVOLVER_PUBLISHED_ON: ${REVOLVER_HOST:-0.0.0.0}
      REVOLVER_HOST: "" # inside the container, the server listens on every interface
      REVOLVER_DATA: /data
      REVOLVER_NO_DISCOVERY: "1" # multicast does not cross the bridge
      REVOLVER_PORT:
      REVOLVER_PUBLIC_ADDRESS:
      REVOLVER_MANSION:
      REVOLVER_TRUSTED_PROXIES:
      REVOLVER_ALLOWED_ORIGINS:
      REVOLVER_ALERTS_PUBLIC_URL:
      # With only the address for phones, alerts go through the ntfy below.
      REVOLVER_ALERTS_URL: ${REVOLVER_ALERTS_URL:-${REVOLVER_ALERTS_PUBLIC_URL:+http://ntfy:8766}}
    volumes:
      - games:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  # Carries alerts to players' phones. See docs/operator/alerts.md.
  ntfy:
    profiles: [alerts]
    image: binwiederhier/ntfy:v2.21.0
    command: serve
    restart: unless-stopped
    ports:
      - "${REVOLVER_HOST:+[${REVOLVER_HOST}]:}${NTFY_PORT:-8766}:8766"
    environment:
      NTFY_LISTEN_HTTP: ":8766"
      NTFY_CACHE_FILE: /var/cache/ntfy/cache.db
      NTFY_CACHE_DURATION: 72h # for a phone that is switched off, or away from this network
      # Every alert comes from one address, and behind a proxy so does every phone.
      NTFY_VISITOR_REQUEST_LIMIT_BURST: "1000"
      NTFY_VISITOR_REQUEST_LIMIT_REPLENISH: 1s
      NTFY_VISITOR_SUBSCRIPTION_LIMIT: "1000"
      # Only for iPhones, which can be woken only through ntfy.sh.
      NTFY_UPSTREAM_BASE_URL:
      NTFY_BASE_URL: ${NTFY_UPSTREAM_BASE_URL:+${REVOLVER_ALERTS_PUBLIC_URL:-}}
    volumes:
      - alerts:/var/cache/ntfy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  games:
  alerts:
