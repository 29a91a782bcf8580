# Only pods of the same namespace may call.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tilebase
spec:
  podSelector:
    matchLabels: {app: tilebase}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
