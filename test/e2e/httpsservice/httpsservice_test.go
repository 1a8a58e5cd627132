package httpsservice_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/process"
)

// documents returns the example's, and the network of the one that it builds on.
func documents(t *testing.T) []string {
	root, err := process.RepoRoot()
	if err != nil {
		t.Fatal(err)
	}
	read := func(example string) []string {
		folder := filepath.Join(root, "examples", example)
		suite.WantPortable(t, folder)
		text, err := os.ReadFile(filepath.Join(folder, example+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(string(text), "\n---\n")
	}
	network := slices.DeleteFunc(read("webapp"),
		func(text string) bool { return !strings.Contains(text, "apiVersion: ec2.") })
	return append(read("https-service"), network...)
}

func TestTheExampleAppliesInAnyOrder(t *testing.T) {
	seeds := uint64(4)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s, all, random := simulate(t), documents(t), rand.New(rand.NewPCG(seed, 0))
			// With the first seed they come and go at once. With the others, each has time to wait for the rest.
			pause := func() {
				if seed > 0 {
					s.Run(time.Duration(seed) * 10 * time.Second)
				}
			}
			var objects []suite.Object
			for _, index := range random.Perm(len(all)) {
				objects = append(objects, s.Apply(all[index]))
				pause()
			}
			s.WaitReady(objects...)
			followTheName(s)

			// This is what the autoscaler does under load.
			_, err := ecs.NewFromConfig(s.AWS.Config).UpdateService(t.Context(),
				&ecs.UpdateServiceInput{Cluster: new("storefront"), Service: new("web"), DesiredCount: new(int32(7))})
			s.Must(err)
			s.WantIdle()
			s.WaitReady(objects...)

			for _, index := range random.Perm(len(objects)) {
				s.Delete(objects[index])
				pause()
			}
			s.WaitGone(objects...)
			wantNothingLeft(s)
		})
	}
}
