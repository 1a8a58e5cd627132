// Command parity measures what inference gives with no config against ACK's kinds and CloudFormation's schemas, and
// prints a table. Run it from the root of the checkout. docs/parity.md gives the formats of its inputs, and its method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "parity:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, progress io.Writer) error {
	flags := flag.NewFlagSet("parity [flags] [service...]", flag.ContinueOnError)
	flags.SetOutput(progress)
	ackFolder := flags.String("ack", "", "`folder` with a <service>.tsv for each of ACK's services")
	schemaFile := flags.String("cloudformation", "", "`file` of facts from CloudFormation's schemas")
	verbose := flags.Bool("v", false, "list the misses by kind")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *ackFolder == "" || *schemaFile == "" {
		return errors.New("name both inputs, with -ack and -cloudformation; docs/parity.md describes them")
	}
	schemas, err := readSchemas(*schemaFile)
	if err != nil {
		return err
	}
	names := flags.Args()
	if len(names) == 0 {
		if names, err = listed(*ackFolder); err != nil {
			return err
		}
	}
	var total tally
	for _, name := range names {
		kinds, err := readACK(filepath.Join(*ackFolder, name+".tsv"))
		if err != nil {
			return err
		}
		service, err := infer(ctx, name, progress)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		total.addService(name, service, kinds, schemas)
	}
	_, err = io.WriteString(stdout, total.report(*verbose))
	return err
}

// listed returns the services that the folder has a list for.
func listed(ackFolder string) ([]string, error) {
	entries, err := os.ReadDir(ackFolder)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if name, isList := strings.CutSuffix(entry.Name(), ".tsv"); isList {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no <service>.tsv", ackFolder)
	}
	return names, nil
}
