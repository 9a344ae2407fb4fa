# Puts the server on the machine's own network, so that players nearby find its tables. Linux only.
#   docker compose -f docker-compose.yml -f deploy/host-network.yml up -d
services:
  server:
    network_mode: host
    ports: !reset []
    environment:
      REVOLVER_NO_DISCOVERY: "${REVOLVER_NO_DISCOVERY:-0}"
