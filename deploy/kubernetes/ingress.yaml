# The controller must pass WebSockets, and request bodies of 2 MB. No sticky sessions are needed.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sliderace
  # A controller ignores the others' annotations. Traefik and HAProxy need none.
  annotations:
    # ingress-nginx
    nginx.ingress.kubernetes.io/proxy-body-size: 4m
    # F5's NGINX Ingress Controller
    nginx.org/client-max-body-size: 4m
    nginx.org/websocket-services: sliderace
    # Contour
    projectcontour.io/websocket-routes: /
spec:
  ingressClassName: traefik # one of those that `kubectl get ingressclass` lists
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
