# Headless, so that the name resolves to every ready replica and gRPC spreads calls over them.
apiVersion: v1
kind: Service
metadata:
  name: tilebase
spec:
  clusterIP: None
  selector: {app: tilebase}
  ports:
    - {name: grpc, port: 50051}
    - {name: http, port: 8080}
