# Settings come from the shell, or from a .env file beside this one. See docs/server.md.
name: revolver-noir

services:
  server:
    build: .
    restart: unless-stopped
    ports:
      - "${REVOLVER_PORT:-8765}:${REVOLVER_PORT:-8765}"
    environment:
      REVOLVER_NO_DISCOVERY: "1" # multicast does not cross the bridge
      REVOLVER_HOST:
      REVOLVER_PORT:
      REVOLVER_PUBLIC_ADDRESS:
      REVOLVER_PASSWORD:
      REVOLVER_MANSION:
      REVOLVER_TRUSTED_PROXIES:
      REVOLVER_ALLOWED_ORIGINS:
    volumes:
      - games:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  games:
