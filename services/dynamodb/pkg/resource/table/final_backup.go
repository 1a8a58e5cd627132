package table

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// backupLife is how long a final backup stands for the table, which takes writes until it is deleted.
// It must exceed the minutes that AWS needs to make one, and the wait until the controller looks again.
const backupLife = 10 * time.Minute

// deleteSafely takes the backup last, because deleting replicas can outlast it.
func deleteSafely(ctx context.Context, c *call, next op) error {
	return deleteReplicasFirst(ctx, c, parts.Wrap(next, backUpFirst))
}

// backUpFirst lets the delete go ahead once a recent backup is available. It remembers nothing: the backup's name
// comes from the table's id, so each attempt finds what the last one did.
func backUpFirst(ctx context.Context, c *call, next op) error {
	name := c.FinalSnapshot("", aws.ToString(c.Spec.TableName), aws.ToString(c.Status.TableID))
	state := types.TableStatus(aws.ToString(c.Status.TableStatus))
	switch {
	case name == nil, state == types.TableStatusArchived: // AWS backed up an archived table, and emptied it.
		return next(ctx, c)
	case aws.ToBool(c.Observed.DeletionProtectionEnabled):
		// The delete is not left to AWS to refuse: protection may have ended since the read.
		return parts.Invalidf("the table has deletion protection; to delete it, set %s to false, "+
			"or switch it off in AWS if it was switched on there", specDeletionProtectionEnabled)
	case c.Busy != "":
		return parts.Waitf("the final backup waits, because %s", c.Busy)
	case state == types.TableStatusCreating, state == types.TableStatusUpdating, state == types.TableStatusArchiving:
		return parts.Waitf("the final backup waits, because the table is %s", state)
	}
	available, err := ensureBackup(ctx, c, name)
	if err != nil {
		return fmt.Errorf("the table needs a final backup, unless this object is annotated with "+
			`dynamodb.services.k8s.aws/skip-final-snapshot="true": %w`, err)
	}
	if !available {
		return parts.Waitf("waiting for the final backup %s", *name)
	}
	return next(ctx, c)
}

// ensureBackup starts a backup unless one is recent or under way, and reports whether a recent one is available.
func ensureBackup(ctx context.Context, c *call, name *string) (bool, error) {
	backups, err := backupsNamed(ctx, c, *name)
	if err != nil {
		return false, err
	}
	if len(backups) > 0 {
		newest := backups[0]
		if newest.BackupStatus != types.BackupStatusAvailable {
			return false, nil
		}
		// Otherwise a delete that stays refused would pile up backups, each billed at the table's size.
		for _, older := range backups[1:] {
			_, err := c.Client.DeleteBackup(ctx, &sdk.DeleteBackupInput{BackupArn: older.BackupArn})
			if err != nil && !parts.HasCode(err, "BackupNotFoundException") {
				return false, err
			}
		}
		if time.Since(aws.ToTime(newest.BackupCreationDateTime)) < backupLife {
			return true, nil
		}
	}
	_, err = c.Client.CreateBackup(ctx, &sdk.CreateBackupInput{TableName: c.Spec.TableName, BackupName: name})
	return false, err
}

// backupsNamed returns the table's backups of one name, the newest first.
func backupsNamed(ctx context.Context, c *call, name string) ([]types.BackupSummary, error) {
	var backups []types.BackupSummary
	for input := (&sdk.ListBackupsInput{TableName: c.Spec.TableName}); ; {
		page, err := c.Client.ListBackups(ctx, input)
		if err != nil {
			return nil, err
		}
		backups = append(backups, convert.Where(page.BackupSummaries, func(backup types.BackupSummary) bool {
			return aws.ToString(backup.BackupName) == name && backup.BackupStatus != types.BackupStatusDeleted
		})...)
		if input.ExclusiveStartBackupArn = page.LastEvaluatedBackupArn; input.ExclusiveStartBackupArn == nil {
			break
		}
	}
	slices.SortFunc(backups, func(a, b types.BackupSummary) int {
		return aws.ToTime(b.BackupCreationDateTime).Compare(aws.ToTime(a.BackupCreationDateTime))
	})
	return backups, nil
}
