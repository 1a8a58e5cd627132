package taskdefinition

import (
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
)

// spellAsAWS makes the changes that ECS makes, since each difference would cost a revision.
func spellAsAWS(spec *api.TaskDefinitionSpec) {
	spec.CPU, spec.Memory = inUnits(spec.CPU, "vcpu"), inUnits(spec.Memory, "gb")
	for i := range spec.ContainerDefinitions {
		container := &spec.ContainerDefinitions[i]
		for j, port := range container.PortMappings {
			if convert.OneOf(spec.NetworkMode, "awsvpc", "host") && convert.Value(port.HostPort) == 0 {
				container.PortMappings[j].HostPort = port.ContainerPort
			}
		}
	}
}

// inUnits turns "0.25 vCPU" into "256", and "2 GB" into "2048".
func inUnits(size *string, largeUnit string) *string {
	const unitsInOne = 1024
	number, isLarge := strings.CutSuffix(strings.ToLower(convert.Value(size)), largeUnit)
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !isLarge || err != nil {
		return size
	}
	return new(strconv.FormatFloat(value*unitsInOne, 'f', -1, 64))
}
