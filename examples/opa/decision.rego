# The controller asks for this document: --opa-url=http://<host>:8181/v1/data/ackord/decision
# Each other file adds its reasons to deny, and can be left out.
package ackord

decision := {"allow": count(deny) == 0, "reasons": deny}

deny contains "the input has no action" if not input.action

# writes holds when an object of this service and kind is to be created, updated or adopted.
writes(service, kind) if {
	input.action != "delete"
	startswith(input.object.apiVersion, concat("", [service, ".services.k8s.aws/"]))
	input.object.kind == kind
}
