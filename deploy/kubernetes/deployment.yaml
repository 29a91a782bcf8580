apiVersion: apps/v1
kind: Deployment
metadata:
  name: tilebase
spec:
  replicas: 3
  selector:
    matchLabels: {app: tilebase}
  template:
    metadata:
      labels: {app: tilebase}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15
      containers:
        - name: tilebased
          image: tilebase
          # Kubernetes' gRPC probes cannot use TLS, so network-policy.yaml limits who may call.
          args: [--listen, "0.0.0.0:50051", --http, "0.0.0.0:8080", --allow-plaintext, --workers, "2",
                 --table-memory, 768MiB, --search-memory, 512MiB]
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
          startupProbe:
            grpc: {port: 50051}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 2
          livenessProbe:
            grpc: {port: 50051}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 256Mi}
            # The sum under "Memory" in docs/operations.md, for the two flags above.
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
