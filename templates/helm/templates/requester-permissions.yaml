{{- /* [[.Header]] */ -}}
{{- if .Values.requesterPermissions.enabled }}
{{- $name := include "controller.requesterPolicy" . }}
{{ include "controller.grant" (dict "root" . "rules" "policyBinding") }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ quote $name }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ["[[.Group]]"]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        # A single star would leave out status.
        resources: ["*/*"]
      - apiGroups: [services.k8s.aws]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        resources: [fieldexports, fieldexports/status]
      # A substitution reads only a ConfigMap that names a selector. Its editors choose what is sent with that role.
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE, DELETE]
        resources: [configmaps]
  matchConditions:
    - name: of-this-service
      expression: >-
        request.resource.group == '[[.Group]]' ||
        object != null && object.?spec.?from.?resource.?group.orValue('') == '[[.Group]]' ||
        oldObject != null && oldObject.?spec.?from.?resource.?group.orValue('') == '[[.Group]]' ||
        request.resource.resource == 'configmaps' && (
        object != null && object.metadata.?annotations[?'services.k8s.aws/role-selector'].hasValue() ||
        oldObject != null && oldObject.metadata.?annotations[?'services.k8s.aws/role-selector'].hasValue())
    - name: not-kubernetes-cleaning-up
      expression: >-
        request.operation == 'CREATE' || !(request.userInfo.username in [
        'system:serviceaccount:kube-system:namespace-controller',
        'system:serviceaccount:kube-system:generic-garbage-collector',
        'system:kube-controller-manager'])
  variables:
    - name: before
      expression: "oldObject == null ? '' : oldObject.metadata.?annotations[?'services.k8s.aws/role-selector'].orValue('')"
    - name: after
      expression: "object == null ? '' : object.metadata.?annotations[?'services.k8s.aws/role-selector'].orValue('')"
    - name: configMaps
      expression: >-
        object == null || !object.?spec.?substitutions.hasValue() || oldObject != null && oldObject.?spec == object.?spec ? [] :
        object.spec.substitutions.filter(name, has(object.spec.substitutions[name].configMapKeyRef))
        .map(name, object.spec.substitutions[name].configMapKeyRef.name)
  # A check with an empty name passes only for those who may use every selector, as the controller may.
  validations:
    - expression: request.operation != 'CREATE' || variables.after != ''
      message: name an IAMRoleSelector that you may use in the annotation services.k8s.aws/role-selector
      reason: Forbidden
    {{- range $state := list (list "oldObject" "before") (list "object" "after") }}
    {{- $selector := printf "variables.%s" (last $state) }}
    - expression: >-
        {{ first $state }} == null ||
        authorizer.group('services.k8s.aws').resource('iamroleselectors').namespace(request.namespace).name({{ $selector }}).check('use').allowed()
      messageExpression: >-
        {{ $selector }} == '' ? 'an object that names no IAMRoleSelector is only for those who may use every one' :
        'you lack the verb "use" on the IAMRoleSelector ' + string({{ $selector }})
      reason: Forbidden
    {{- end }}
    - expression: >-
        request.?subResource.orValue('') == '' ||
        authorizer.group('services.k8s.aws').resource('iamroleselectors').namespace(request.namespace).check('use').allowed()
      message: status says which resource is the object's, so it is only for those who may use every IAMRoleSelector
      reason: Forbidden
    # The API server allows an expression only two checks, so several ConfigMaps need the right to get any.
    - expression: >-
        size(variables.configMaps) == 0 ||
        authorizer.group('').resource('configmaps').namespace(request.namespace)
        .name(variables.configMaps.all(name, name == variables.configMaps[0]) ? string(variables.configMaps[0]) : '').check('get').allowed()
      message: spec.substitutions names a ConfigMap that you may not get. To name several, you must be allowed to get any
      reason: Forbidden
{{- /* In cluster scope the list holds one empty name. */}}
{{- range include "controller.watchNamespaces" . | splitList "," }}
{{ include "controller.grant" (dict "root" $ "rules" "selectorUse" "namespace" .) }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ list $name . | compact | join "." | quote }}
  labels: {{- include "controller.labels" (list $ dict) | nindent 4 }}
spec:
  policyName: {{ quote $name }}
  validationActions: [Deny]
  {{- with . }}
  matchResources:
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}
