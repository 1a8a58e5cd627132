package ackord

# The label is the namespace's, since whoever may delete an object can usually edit its labels too.
deny contains "nothing is deleted in production; to remove only the object, set services.k8s.aws/deletion-policy=retain" if {
	input.action == "delete"
	input.namespace.labels.environment == "production"
}
