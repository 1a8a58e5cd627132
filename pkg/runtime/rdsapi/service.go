package rdsapi

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Service is one of those that share the API. They share its names too, so each is shown the others' resources.
type Service string

// The values are the names of the controllers.
const (
	RDS        Service = "rds"
	DocumentDB Service = "documentdb"
	Neptune    Service = "neptune"
)

// versionTag starts with the service of the controller that set it. The owner tag names none.
const versionTag = "services.k8s.aws/controller-version"

// OfEngine returns the service that a database belongs to.
func OfEngine(engine *string) Service {
	switch strings.ToLower(aws.ToString(engine)) {
	case "docdb":
		return DocumentDB
	case "neptune":
		return Neptune
	}
	return RDS
}

// ofOwner returns the service of the object that owns a resource; empty if the tags do not tell.
func ofOwner(tags map[string]string) Service {
	name, _, _ := strings.Cut(tags[versionTag], "-")
	if service := Service(name); tags[parts.OwnerTag] != "" && (service == RDS || service == DocumentDB) {
		return service
	}
	return ""
}

// CheckOwner refuses a resource that an object of another service owns. That object may have this one's name, and
// so its owner tag.
func (s Service) CheckOwner(tags map[string]string) error {
	if owner := ofOwner(tags); owner != "" && owner != s {
		return parts.Invalidf("the name is taken by a resource of the %s controller, which shares its names with %s. "+
			"Choose another name or, if the object %s is gone, remove the resource's tag %s",
			owner, s, tags[parts.OwnerTag], versionTag)
	}
	return nil
}

// CheckEngine refuses a database of another service, unless it has the engine that spec asks for.
func (s Service) CheckEngine(have, want *string) error {
	if other := OfEngine(have); have != nil && other != s && !strings.EqualFold(*have, aws.ToString(want)) {
		return parts.Invalidf("the identifier is taken by a database of the service %s, with the engine %s, "+
			"which shares its names with %s. Choose another identifier", other, *have, s)
	}
	return nil
}

// CheckDatabase is CheckEngine, and then CheckOwner.
func (s Service) CheckDatabase(have, want *string, tags map[string]string) error {
	if err := s.CheckEngine(have, want); err != nil {
		return err
	}
	return s.CheckOwner(tags)
}

// CheckMadeHere is CheckDatabase for a service that adopts no database of another, whatever engine spec asks for.
// AWS makes a database of any engine through any of the APIs, and the object that did so must be able to delete it.
func (s Service) CheckMadeHere(engine *string, request parts.Request, tags map[string]string) error {
	if request.IsOwner(tags[parts.OwnerTag]) {
		return s.CheckOwner(tags)
	}
	return s.CheckDatabase(engine, nil, tags)
}

// Judge passes over a listed resource that belongs to another service.
func (s Service) Judge(of Service, listed *parts.Listed) {
	if of != s {
		listed.Unfit = "it belongs to the service " + string(of)
	}
}

// JudgeSubnetGroup gives each group to one service, though a group has no engine: to that of its owner, or else to
// DocumentDB if a cluster of that uses it, or else to RDS. engines lists those of the clusters that use it.
func (s Service) JudgeSubnetGroup(tags map[string]string, listed *parts.Listed, engines func() ([]string, error)) {
	if owner := ofOwner(tags); owner != "" {
		s.Judge(owner, listed)
		return
	}
	users, err := engines()
	switch {
	case err != nil:
		listed.Err = err
	case slices.ContainsFunc(users, func(engine string) bool { return OfEngine(&engine) == DocumentDB }):
		s.Judge(DocumentDB, listed)
	default:
		s.Judge(RDS, listed)
	}
}
