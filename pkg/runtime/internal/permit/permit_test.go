package permit_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop/awsoptest"
	"github.com/ackord/ackord/pkg/runtime/internal/permit"
)

func TestOnlyAWriteNeedsLeave(t *testing.T) {
	var sent []string
	client := awsoptest.New(func(operation string) bool { sent = append(sent, operation); return true }, permit.Guard)
	if err := client.Write(t.Context()); !awserr.Refused(err) {
		t.Errorf("a write without leave: %v", err)
	}
	if err := client.Read(t.Context()); err != nil {
		t.Error(err)
	}
	if err := client.Write(permit.Grant(t.Context())); err != nil {
		t.Error(err)
	}
	if want := []string{awsoptest.Read, awsoptest.Write}; !slices.Equal(sent, want) {
		t.Errorf("sent %q, want %q", sent, want)
	}
}
