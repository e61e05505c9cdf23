# Two instances behind nginx, with Redis, Prometheus and Grafana. See docs/deploying.md.
name: sliderace

x-instance: &instance
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    SLIDERACE_PUBLIC_URL: ${PUBLIC_URL:?set it to the address that racers will open, such as http://192.168.1.20:8080}
    SLIDERACE_HOST_KEY: ${HOST_KEY:-}
    SLIDERACE_REDIS: redis://redis:6379
    SLIDERACE_METRICS_ADDR: :9464
    SLIDERACE_TRUSTED_PROXIES: 172.30.80.0/24
  depends_on:
    redis:
      condition: service_healthy
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 15s # an instance drains within 10 s
  restart: unless-stopped

services:
  # nginx looks the instances up once, so each keeps its address when it is replaced.
  sliderace-1:
    <<: *instance
    networks: { back: { ipv4_address: 172.30.80.201 } }
  sliderace-2:
    <<: *instance
    networks: { back: { ipv4_address: 172.30.80.202 } }

  proxy:
    image: nginx:1.28-alpine
    ports: ["${PORT:-8080}:8080"]
    volumes: ["./nginx/compose.conf:/etc/nginx/nginx.conf:ro"]
    depends_on: [sliderace-1, sliderace-2]
    networks: [front, back]
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
    networks: [back]
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    networks: [front, back]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for Grafana's admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/dashboards/sliderace.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/sliderace.yaml:ro
      - ./grafana/dashboard.json:/etc/dashboards/sliderace.json:ro
      - grafana:/var/lib/grafana
    networks: [front]
    restart: unless-stopped

networks:
  front:
  # No port is published from here, so only the proxy can bring a racer's address.
  back:
    internal: true
    ipam:
      config: [{ subnet: 172.30.80.0/24 }]

volumes:
  redis:
  prometheus:
  grafana:
