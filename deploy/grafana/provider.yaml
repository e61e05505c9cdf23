apiVersion: 1
providers:
  - name: sliderace
    type: file
    options:
      path: /etc/dashboards
