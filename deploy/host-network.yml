# Puts the server on the machine's own network, so that players nearby find its tables. Linux only.
#   docker compose -f docker-compose.yml -f deploy/host-network.yml up -d
services:
  server:
    network_mode: host
    ports: !reset []
    environment:
      REVOLVER_NO_DISCOVERY: "${REVOLVER_NO_DISCOVERY:-0}"
      REVOLVER_HOST: "${REVOLVER_HOST:-}"
      REVOLVER_PUBLISHED_ON: "" # there is no bridge
      # Nor is ntfy's container known by name here, so the server posts where phones subscribe.
      REVOLVER_ALERTS_URL: ${REVOLVER_ALERTS_URL:-${REVOLVER_ALERTS_PUBLIC_URL:-}}
