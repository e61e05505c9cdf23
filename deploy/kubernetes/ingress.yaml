# The controller must pass WebSockets, and request bodies of 2 MB. No sticky sessions are needed.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sliderace
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 4m
spec:
  tls:
    - hosts: [race.school.example]
      secretName: sliderace-tls
  rules:
    - host: race.school.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: sliderace
                port: { name: http }
