// Command ackord plans, imports and explains AWS objects. Named kubectl-ackord, it is a kubectl plugin.
package main

import (
	"github.com/ackord/ackord/cmd/ackord/internal/services"
	"github.com/ackord/ackord/pkg/runtime/cli"
)

func main() { cli.Main(services.All()...) }
