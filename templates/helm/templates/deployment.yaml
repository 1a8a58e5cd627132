# [[.Header]]
{{- $deployment := .Values.deployment }}
{{- $credentials := .Values.aws.credentials }}
{{- $webhookSecret := include "controller.webhookSecret" . }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "controller.fullname" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . $deployment.labels) | nindent 4 }}
    # The ackord command finds the controller's flags by this label.
    services.k8s.aws/controller: "[[.Service]]"
  {{- with $deployment.annotations }}
  annotations: {{- include "controller.textMap" . | nindent 4 }}
  {{- end }}
spec:
  replicas: {{ required "deployment.replicas must not be empty" $deployment.replicas | int }}
  {{- if $deployment.strategy }}
  strategy: {{- toYaml $deployment.strategy | nindent 4 }}
  {{- else if not .Values.leaderElection.enabled }}
  # With no lease to keep them apart, the old pod is stopped before the new one starts.
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  {{- end }}
  selector:
    matchLabels: {{- include "controller.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "controller.labels" (list . $deployment.labels) | nindent 8 }}
      {{- with $deployment.annotations }}
      annotations: {{- include "controller.textMap" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "controller.serviceAccountName" . | quote }}
      # A stopping controller takes up to 15 s to finish its writes to AWS, and 10 s to record them.
      terminationGracePeriodSeconds: 30
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - {{ kindIs "map" . | ternary . (dict "name" .) | toJson }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: controller
          {{- $tag := include "controller.text" .Values.image.tag | default .Chart.AppVersion }}
          {{- $advice := "image.repository is required: build the controller's image, push it to a registry of yours, and name it, as in --set image.repository=registry.example.com/[[.Service]]-controller" }}
          image: {{ printf "%s:%s" (required $advice .Values.image.repository) $tag | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy | quote }}
          args: {{- include "controller.args" . | trim | nindent 12 }}
          env:
            - name: ACK_SYSTEM_NAMESPACE
              value: {{ .Release.Namespace | quote }}
            {{- if $credentials.secretName }}
            - name: AWS_SHARED_CREDENTIALS_FILE
              value: {{ include "controller.literal" (printf "/var/run/secrets/aws/%s" (include "controller.text" $credentials.secretKey)) }}
            - name: AWS_PROFILE
              value: {{ include "controller.literal" $credentials.profile }}
            {{- end }}
            {{- with $deployment.extraEnvVars }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: http
              containerPort: {{ required "deployment.containerPort must not be empty" $deployment.containerPort | int }}
            - name: health
              containerPort: 8081
            {{- if $webhookSecret }}
            - name: webhook
              containerPort: {{ int .Values.webhook.port }}
            {{- end }}
          livenessProbe:
            httpGet:
              path: /healthz
              port: health
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          {{- if or $credentials.secretName $webhookSecret $deployment.extraVolumeMounts }}
          volumeMounts:
            {{- if $credentials.secretName }}
            - name: aws-credentials
              mountPath: /var/run/secrets/aws
              readOnly: true
            {{- end }}
            {{- if $webhookSecret }}
            - name: webhook-certificate
              mountPath: /var/run/secrets/webhook
              readOnly: true
            {{- end }}
            {{- with $deployment.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- end }}
      {{- if or $credentials.secretName $webhookSecret $deployment.extraVolumes }}
      volumes:
        {{- if $credentials.secretName }}
        - name: aws-credentials
          secret:
            secretName: {{ include "controller.text" $credentials.secretName | quote }}
        {{- end }}
        {{- with $webhookSecret }}
        - name: webhook-certificate
          secret:
            secretName: {{ quote . }}
            # The controller need not wait for its certificate.
            optional: true
        {{- end }}
        {{- with $deployment.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- end }}
      {{- with $deployment.nodeSelector }}
      nodeSelector: {{- include "controller.textMap" . | nindent 8 }}
      {{- end }}
      {{- range $field := list "affinity" "dnsPolicy" "hostNetwork" "priorityClassName" "tolerations" "topologySpreadConstraints" }}
      {{- with get $deployment $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
