# KINGME_PUBLIC_URL=https://checkers.example.org docker compose up --detach
# The port is open to this computer only: put deploy/nginx.conf in front of it.
services:
  kingme:
    build: .
    # As process 1, Python would ignore a request to stop during its first start.
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["kingme:/data"]
    depends_on:
      redis: { condition: service_healthy }
    environment:
      KINGME_STORE: redis://redis:6379
      KINGME_WORKERS: ${KINGME_WORKERS:-2}
      KINGME_PUBLIC_URL: ${KINGME_PUBLIC_URL:?Set the address that players will open}
      # A proxy on the host arrives from the gateway of the network below.
      KINGME_TRUSTED_PROXY: 172.29.8.1

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always"]
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.8.0/24, gateway: 172.29.8.1 }]

volumes:
  kingme:
  redis:
