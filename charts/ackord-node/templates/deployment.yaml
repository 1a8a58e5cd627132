apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name | quote }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "node.labels" . | nindent 4 }}
spec:
  # The node has one address, so it has one provider.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "node.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "node.labels" . | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ . | quote }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: node
          {{- $repository := required "Set image.repository to your build of ackord-node." .Values.image.repository }}
          image: {{ printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          args:
            - --node-name={{ .Release.Name }}
            - --namespace={{ .Release.Namespace }}
            - --profiles={{ include "node.profiles" . }}
            - --max-pods={{ int .Values.maxPods }}
            - --start-timeout={{ .Values.startTimeout }}
            - --agent-port={{ .Values.agentPort }}
            - --listen=:{{ .Values.kubeletPort }}
            - --metrics-addr=:{{ .Values.metricsPort }}
            - --certificate-signer={{ include "node.signer" . }}
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          ports:
            - {name: kubelet, containerPort: {{ .Values.kubeletPort }}}
            - {name: metrics, containerPort: {{ .Values.metricsPort }}}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
