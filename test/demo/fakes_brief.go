//go:build brief

package main

import (
	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/harness/fake"
)

// The tour alone needs no other service, whose SDKs would take minutes to compile.
var fakes = []*fake.Service{fakeecr.Service, fakesqs.Service}
