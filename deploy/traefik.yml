# Serves the game at https://example.org/games/noir/. It is a file for Traefik's file provider.
# Put in your own name, and the names of your entry point and certificate resolver.
http:
  routers:
    revolver-noir:
      rule: Host(`example.org`) && (Path(`/games/noir`) || PathPrefix(`/games/noir/`))
      entryPoints: [websecure]
      service: revolver-noir
      tls: { certResolver: letsencrypt }
  services:
    revolver-noir:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8765
