package dbproxy

import (
	"fmt"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Trying a target drops the connections to the present one. So one that RDS has refused is not tried again
// until spec has named another, or the controller restarts.

type refusedTarget struct {
	target  string
	refusal error
}

var refused = struct {
	sync.Mutex
	byProxy map[string]refusedTarget
}{byProxy: map[string]refusedTarget{}}

func proxyAndTarget(c *call) (proxy, target string) {
	return c.Account + "/" + c.Region + "/" + aws.ToString(c.Spec.Name),
		fmt.Sprint(c.Desired.DBInstanceIdentifiers, c.Desired.DBClusterIdentifiers)
}

func noteRefusal(c *call, refusal error) {
	if !parts.HasCode(refusal, "InvalidParameterValue", "InvalidParameterCombination") {
		return
	}
	proxy, target := proxyAndTarget(c)
	refused.Lock()
	defer refused.Unlock()
	refused.byProxy[proxy] = refusedTarget{target, refusal}
}

func earlierRefusal(c *call) error {
	proxy, _ := proxyAndTarget(c)
	refused.Lock()
	defer refused.Unlock()
	return refused.byProxy[proxy].refusal
}

func forgetOtherRefusal(c *call) {
	proxy, target := proxyAndTarget(c)
	refused.Lock()
	defer refused.Unlock()
	if refused.byProxy[proxy].target != target {
		delete(refused.byProxy, proxy)
	}
}
