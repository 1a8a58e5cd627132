package iampolicy

import (
	"maps"
	"slices"
)

// driftFeedCalls gives the action that each of the runtime's calls to the queue of --drift-queue-url needs.
var driftFeedCalls = map[string]string{
	"sqs:DeleteMessageBatch": "sqs:DeleteMessage",
	"sqs:ReceiveMessage":     "sqs:ReceiveMessage",
}

// driftFeed allows those calls on queues with the usual name, and so on none that holds a user's messages.
var driftFeed = statement{
	Sid:      "DriftFeed",
	Action:   slices.Sorted(maps.Values(driftFeedCalls)),
	Resource: []string{"arn:*:sqs:*:*:ackord-drift-*"},
}
