// Package cli is the ackord command. It reads Kubernetes and AWS, and writes to neither.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/spf13/cobra"
	"k8s.io/client-go/dynamic"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The exit codes. Only plan tells success with changes from success without.
const (
	exitError   = 1
	exitChanges = 2
)

// exitCode ends a command that has already said why.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Environment is what the command runs in.
type Environment struct {
	Services []parts.Service
	// Program is the name that the command was called by.
	Program  string
	In       io.Reader
	Out, Err io.Writer

	// These take the place of the kubeconfig, the AWS profile and the clock, unless they are nil.
	Cluster dynamic.Interface
	AWS     *aws.Config
	Now     func() time.Time
}

// Main is the whole of the command's main function.
func Main(services ...parts.Service) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A read of standard input heeds no context, so a second signal ends the process.
	env := Environment{Services: services, Program: filepath.Base(os.Args[0]), In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	code := Run(ctx, env, os.Args[1:])
	stop()
	os.Exit(code)
}

// Run returns the exit code.
func Run(ctx context.Context, env Environment, args []string) (code int) {
	defer func() {
		// Go would exit with 2, which says that a plan has changes.
		if fault := recover(); fault != nil {
			fmt.Fprintf(env.Err, "panic: %v\n%s", fault, debug.Stack())
			code = exitError
		}
	}()
	if env.Now == nil {
		env.Now = time.Now
	}
	c := &call{Environment: env}
	root := c.rootCommand()
	root.SetArgs(append([]string{}, args...)) // With nil, cobra would take the process's own.
	err := root.ExecuteContext(ctx)
	c.printNotes()
	if ended, said := errors.AsType[exitCode](err); said {
		return int(ended)
	} else if err != nil {
		fmt.Fprintln(env.Err, c.painter(env.Err).Paint(terminal.Red, "Error:"), terminal.Clean(err.Error()))
		return exitError
	}
	return 0
}

func (c *call) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "ackord",
		Short:         "See what AWS objects would do, are doing, or have left behind",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if strings.HasPrefix(c.Program, "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl ackord"}
	}
	root.SetIn(c.In)
	root.SetOut(c.Out)
	root.SetErr(c.Err)
	root.SetFlagErrorFunc(withFlagHint)
	c.addClusterFlags(root)
	c.addColourFlag(root)
	root.AddCommand(
		c.planCommand(),
		c.importCommand(),
		c.orphansCommand(),
		c.statusCommand(),
		c.versionCommand(),
	)
	return root
}

func (c *call) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(c.Out, "ackord", version.String())
			return err
		},
	}
}
