package scale_test

import (
	"errors"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
)

func TestAStoppedControllerRecordsTheCreateThatWasUnderWay(t *testing.T) {
	p := overlapping(t, "ec2")
	p.start(p.a)
	held, open := p.holdCreate()
	// The attribute takes a write of its own, after the create.
	o := p.Apply(`
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: {name: main}
spec: {cidrBlocks: [10.0.0.0/16], enableDNSHostnames: true}`)
	p.WaitHits(held, 1)

	stopped := make(chan error, 1)
	go func() { stopped <- p.a.Stop() }()
	p.Eventually(func() error {
		if process.AnswersOK(t.Context(), p.a.HealthURL()+"/healthz") {
			return errors.New("the controller has not begun to stop")
		}
		return nil
	})
	open()
	p.Must(<-stopped)

	p.Must(p.Refresh(o))
	id := o.Field("status.vpcID")
	if id == "" {
		t.Fatalf("the stopped controller left no id in status: %s", o.Field("status"))
	}
	p.WantCalls(awsproxy.Match{Writes: true}, 1)

	p.start(p.b)
	p.wantVPCs(o)
	p.Must(p.checkCallers(createVPC, "a"))
	p.Must(p.checkCallers(awsproxy.Match{Operation: "ModifyVpcAttribute", Contains: id}, "b"))
}
