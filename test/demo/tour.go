package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/world"
)

// The examples, from the repository's root.
const (
	queueExample      = "services/sqs/examples/queue.yaml"
	repositoryExample = "services/ecr/examples/repository.yaml"
	examples          = queueExample + "," + repositoryExample
)

// tour is what the demo shows. It looks at AWS with clients of its own.
type tour struct {
	world *world.World
	sqs   *sqs.Client
	ecr   *ecr.Client
}

func newTour(w *world.World, account *moto.Account) tour {
	return tour{world: w, sqs: sqs.NewFromConfig(account.Config), ecr: ecr.NewFromConfig(account.Config)}
}

func (t tour) createAndRepair(ctx context.Context) error {
	heading("Applying a Queue and a Repository")
	for _, path := range []string{queueExample, repositoryExample} {
		text, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("run the demo at the repository's root: %w", err)
		}
		fmt.Printf("\n# %s\n%s", path, text)
	}
	if err := t.kubectl(ctx, "apply -f "+examples); err != nil {
		return err
	}
	// If the wait fails, the table says why.
	waited := t.kubectl(ctx, "wait --for=condition=Ready --timeout=2m queues,repositories --all")
	if err := errors.Join(waited, t.kubectl(ctx, "get queues,repositories")); err != nil {
		return err
	}

	heading("The same resources, read from AWS")
	queueURLs, repositories, err := t.showAWS(ctx)
	if err != nil {
		return err
	}
	if len(queueURLs) != 1 || repositories != 1 {
		return fmt.Errorf("AWS has %d queues and %d repositories, not one of each", len(queueURLs), repositories)
	}
	return t.driftAndWatchRepair(ctx, queueURLs[0])
}

func (t tour) driftAndWatchRepair(ctx context.Context, queueURL string) error {
	heading("Changing the queue in AWS, behind the controller's back")
	wanted, err := t.visibilityTimeout(ctx, queueURL)
	if err != nil {
		return err
	}
	const drifted = "5"
	_, err = t.sqs.SetQueueAttributes(ctx, &sqs.SetQueueAttributesInput{
		QueueUrl: &queueURL, Attributes: map[string]string{"VisibilityTimeout": drifted},
	})
	if err != nil {
		return err
	}
	fmt.Printf("VisibilityTimeout set to %s. Waiting for the controller to notice.\n", drifted)

	err = wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		current, err := t.visibilityTimeout(ctx, queueURL)
		return current == wanted, err
	})
	if err != nil {
		return fmt.Errorf("waiting for the repair: %w", err)
	}
	fmt.Printf("VisibilityTimeout is %s again.\n", wanted)
	return nil
}

func (t tour) showRepairEvent(ctx context.Context) error {
	heading("The controller polls only every 10 minutes. CloudTrail's event woke it, and says who made the change")
	const get = "get events --field-selector reason=DriftRepaired --no-headers -o custom-columns=:message"
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		messages, err := t.world.Kubectl(ctx, strings.Fields(get)...)
		return strings.Contains(messages, "CloudTrail reports"), err
	})
	return errors.Join(err, t.kubectl(ctx, get))
}

func (t tour) remove(ctx context.Context) error {
	heading("Deleting both objects")
	if err := t.kubectl(ctx, "delete --timeout=2m -f "+examples); err != nil {
		return err
	}
	heading("What is left in AWS")
	queueURLs, repositories, err := t.showAWS(ctx)
	if err == nil && len(queueURLs)+repositories > 0 {
		return errors.New("resources outlived their objects")
	}
	return err
}

func (t tour) kubectl(ctx context.Context, args string) error {
	fmt.Println("\n$ kubectl " + args)
	output, err := t.world.Kubectl(ctx, strings.Fields(args)...)
	fmt.Print(output)
	return err
}

func (t tour) showAWS(ctx context.Context) (queueURLs []string, repositories int, err error) {
	queues, err := t.sqs.ListQueues(ctx, &sqs.ListQueuesInput{})
	if err != nil {
		return nil, 0, err
	}
	fmt.Println("SQS queues:", len(queues.QueueUrls))
	for _, url := range queues.QueueUrls {
		timeout, err := t.visibilityTimeout(ctx, url)
		if err != nil {
			return nil, 0, err
		}
		fmt.Printf("  %s  VisibilityTimeout=%s\n", url, timeout)
	}

	described, err := t.ecr.DescribeRepositories(ctx, &ecr.DescribeRepositoriesInput{})
	if err != nil {
		return nil, 0, err
	}
	fmt.Println("ECR repositories:", len(described.Repositories))
	for _, repository := range described.Repositories {
		fmt.Printf("  %s  ImageTagMutability=%s\n", aws.ToString(repository.RepositoryUri), repository.ImageTagMutability)
	}
	return queues.QueueUrls, len(described.Repositories), nil
}

func (t tour) visibilityTimeout(ctx context.Context, queueURL string) (string, error) {
	out, err := t.sqs.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: &queueURL, AttributeNames: []sqstypes.QueueAttributeName{sqstypes.QueueAttributeNameVisibilityTimeout},
	})
	if err != nil {
		return "", err
	}
	return out.Attributes["VisibilityTimeout"], nil
}
