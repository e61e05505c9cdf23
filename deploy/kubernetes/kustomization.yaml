apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sliderace

resources:
  - namespace.yaml
  - sliderace.yaml
  - redis.yaml
  - ingress.yaml

# Name the image that you built from deploy/Dockerfile and pushed.
images:
  - name: sliderace
    newName: registry.example/sliderace
    newTag: "1"

configMapGenerator:
  - name: sliderace
    literals:
      - SLIDERACE_PUBLIC_URL=https://race.school.example
      - SLIDERACE_REDIS=redis://redis:6379
      - SLIDERACE_METRICS_ADDR=:9464
      # Where the ingress controller's pods get their addresses.
      - SLIDERACE_TRUSTED_PROXIES=10.244.0.0/16
