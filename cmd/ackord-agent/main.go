// Command ackord-agent runs one pod's containers as processes on an EC2 instance.
package main

import (
	"github.com/ackord/ackord/pkg/agent"
	"github.com/ackord/ackord/pkg/agent/launch"
)

func main() { agent.Main(launch.Processes{}) }
