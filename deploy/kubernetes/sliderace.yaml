apiVersion: apps/v1
kind: Deployment
metadata:
  name: sliderace
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: sliderace }
  template:
    metadata:
      labels: { app.kubernetes.io/name: sliderace }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # 5 s to leave the ingress, 10 s to drain, and some to spare.
      terminationGracePeriodSeconds: 20
      automountServiceAccountToken: false
      enableServiceLinks: false # they would add SLIDERACE_* variables of their own
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: sliderace }
      containers:
        - name: sliderace
          image: sliderace
          envFrom:
            - configMapRef: { name: sliderace }
            - secretRef: { name: sliderace, optional: true }
          env:
            - { name: GOMEMLIMIT, value: 900MiB }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          # No probe asks /readyz. A full or absent Redis fails it on every pod at once, while pages,
          # results and the moves that racers make meanwhile still need serving.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi } # no limit on CPU: throttling would delay moves
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: sliderace
spec:
  selector: { app.kubernetes.io/name: sliderace }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sliderace
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: sliderace }
