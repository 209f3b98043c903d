# The bot, and the site at https://$HOOPCAST_DOMAIN. See docs/deployment.md.
services:
  hoopcast:
    build: .
    # The port is open only to Caddy, on Compose's own network.
    command: run --host 0.0.0.0 --port 8000
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      DISCORD_WEBHOOK_URL: ${DISCORD_WEBHOOK_URL:-}
      HOOPCAST_URL: https://${HOOPCAST_DOMAIN:?set HOOPCAST_DOMAIN in .env}
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    logging:
      driver: local # Rotates by itself.

  caddy:
    image: caddy:2
    command: caddy reverse-proxy --from ${HOOPCAST_DOMAIN} --to hoopcast:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  certificates:
