# Three replicas on a PostgreSQL database of yours. Build and push the image, name it
# below, and put the settings in a Secret: the file that `citriage setup` wrote will do.
#
#   kubectl create secret generic citriage --from-file=citriage.yaml \
#     --from-literal=database=postgres://... --from-literal=admin-password=...
#   kubectl apply -f deploy/kubernetes.yaml
#
# Then route https://YOUR-HOST/webhook to the Service's port 80.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: citriage
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: citriage}
  template:
    metadata:
      labels: {app.kubernetes.io/name: citriage}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would else add CITRIAGE_* variables for the Service.
      enableServiceLinks: false
      # 5 seconds to leave the Service, and up to 20 to finish the work in progress.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: citriage
          image: registry.example/citriage:latest
          args: [serve, --config=/etc/citriage/citriage.yaml, "--admin-listen=:8081", --log-format=json]
          env:
            - name: CITRIAGE_DATABASE
              valueFrom:
                secretKeyRef: {name: citriage, key: database}
            - name: CITRIAGE_ADMIN_PASSWORD
              valueFrom:
                secretKeyRef: {name: citriage, key: admin-password}
          ports:
            - {name: webhook, containerPort: 8080}
            - {name: admin, containerPort: 8081}
          # The ports open only after the database has been migrated.
          startupProbe:
            httpGet: {path: /healthz, port: webhook}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: webhook}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: webhook}
            timeoutSeconds: 6
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/citriage, readOnly: true}
      volumes:
        - name: settings
          secret: {secretName: citriage, defaultMode: 288}  # 0440
---
apiVersion: v1
kind: Service
metadata:
  name: citriage
spec:
  selector: {app.kubernetes.io/name: citriage}
  ports:
    - {name: webhook, port: 80, targetPort: webhook}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: citriage
spec:
  minAvailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: citriage}
