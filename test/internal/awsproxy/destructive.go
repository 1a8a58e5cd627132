package awsproxy

// destructive says what harm moto 5.1.22 does on each operation that the proxy keeps from it.
// A stand-in may still answer the operation.
var destructive = map[string]string{
	"s3 DeleteBucketAnalyticsConfiguration":          "deletes the bucket",
	"s3 DeleteBucketIntelligentTieringConfiguration": "deletes the bucket",
	"s3 DeleteBucketInventoryConfiguration":          "deletes the bucket",
	"s3 DeleteBucketMetricsConfiguration":            "deletes the bucket",
	"rds ModifyDBSubnetGroup":                        "loses the subnet group",
	"kms UpdateAlias":                                "loses the alias",
}

func refuseDestructive(call *Call, next Handler) *Reply {
	harm, ok := destructive[call.Service+" "+call.Operation]
	if !ok {
		return next(call)
	}
	return call.Fail(Error{
		Code:    "RefusedByTestProxy",
		Message: "moto's " + call.Operation + " " + harm + "; write a stand-in for it",
	})
}
