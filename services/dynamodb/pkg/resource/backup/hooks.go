package backup

import (
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// refuseTableARN keeps a backup findable: AWS would take the ARN, and list the backup under the name.
func refuseTableARN(_ *call, input *sdk.CreateBackupInput) error {
	if input.TableName != nil && arn.IsARN(*input.TableName) {
		return parts.Invalidf("spec.tableName must be the table's name, not its ARN")
	}
	return nil
}
