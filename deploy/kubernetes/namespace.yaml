apiVersion: v1
kind: Namespace
metadata:
  name: sliderace
  labels:
    pod-security.kubernetes.io/enforce: restricted
