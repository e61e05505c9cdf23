global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard look for this job's name.
  - job_name: sliderace
    static_configs:
      - targets: ["sliderace-1:9464", "sliderace-2:9464"]
