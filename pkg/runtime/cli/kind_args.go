package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const allServices = "all"

// kindArgs checks the arguments SERVICE and KIND, of which least must be given.
func (c *call) kindArgs(least int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("name a service, or all: %s\nSee %s --help",
				strings.Join(c.serviceNames(), ", "), cmd.CommandPath())
		case len(args) > 2:
			return fmt.Errorf("%q is one argument too many; join services, or kinds, with commas", args[2])
		}
		_, err := c.kindsIn(args)
		return err
	}
}

func (c *call) serviceNames() []string {
	var names []string
	for _, service := range c.Services {
		names = append(names, service.Name)
	}
	return names
}

// kindsIn returns the kinds that the arguments name, in an order that is not theirs. With none, it returns all.
func (c *call) kindsIn(args []string) ([]survey.Kind, error) {
	services := c.serviceNames()
	if len(args) > 0 && !strings.EqualFold(args[0], allServices) {
		services = strings.Split(strings.ToLower(args[0]), ",")
	}
	for index, name := range services {
		services[index] = strings.TrimSuffix(strings.TrimSpace(name), parts.Service{}.Group())
		if known := c.serviceNames(); !slices.Contains(known, services[index]) {
			return nil, fmt.Errorf("there is no service %q%s\nThe services are %s",
				name, suggest.Hint(name, known), strings.Join(known, ", "))
		}
	}
	var kinds []survey.Kind
	for _, service := range c.Services {
		for _, kind := range service.Kinds {
			if slices.Contains(services, service.Name) {
				kinds = append(kinds, survey.Kind{Service: service, Kind: kind})
			}
		}
	}
	if len(args) < 2 {
		return kinds, nil
	}
	return c.pickKinds(kinds, args[0], strings.Split(args[1], ","))
}

// pickKinds takes a kind by its name or its plural, in any case, as kubectl does.
func (c *call) pickKinds(kinds []survey.Kind, services string, names []string) ([]survey.Kind, error) {
	is := func(kind survey.Kind, name string) bool {
		name = strings.TrimSpace(name)
		return strings.EqualFold(name, kind.Name) || strings.EqualFold(name, kind.Plural)
	}
	for _, name := range names {
		if slices.ContainsFunc(kinds, func(kind survey.Kind) bool { return is(kind, name) }) {
			continue
		}
		if slices.Contains(c.serviceNames(), name) {
			return nil, fmt.Errorf("%s is a service; join services with a comma: %s,%[1]s", name, services)
		}
		known := kindNames(kinds)
		return nil, fmt.Errorf("%s has no kind %q%s\nThe kinds are %s",
			services, name, suggest.Hint(name, known), strings.Join(known, ", "))
	}
	return slices.DeleteFunc(kinds, func(kind survey.Kind) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return is(kind, name) })
	}), nil
}

func kindNames(kinds []survey.Kind) []string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// completeKinds completes the last word of a list with commas.
func (c *call) completeKinds(
	_ *cobra.Command,
	args []string,
	typed string,
) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []string
	switch kinds, _ := c.kindsIn(args); len(args) {
	case 0:
		if words = c.serviceNames(); !strings.Contains(typed, ",") {
			words = append(words, allServices)
		}
	case 1:
		words = kindNames(kinds)
	}
	before := typed[:strings.LastIndex(typed, ",")+1]
	var offers []cobra.Completion
	for _, word := range words {
		repeated := slices.Contains(strings.Split(before, ","), word)
		if strings.HasPrefix(strings.ToLower(before+word), strings.ToLower(typed)) && !repeated {
			offers = append(offers, before+word)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
