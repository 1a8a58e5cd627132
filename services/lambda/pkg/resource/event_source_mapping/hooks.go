package eventsourcemapping

import "github.com/ackord/ackord/services/lambda/internal/functions"

var sameFunction = functions.Same
