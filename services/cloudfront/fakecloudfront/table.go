package fakecloudfront

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// pageSize is small, so that every search meets pages.
const pageSize = 2

// entry is one resource. Its zero value stands in beside an error.
type entry[Config any] struct {
	id, arn, name, eTag string
	config              Config
	created, modified   time.Time
	deployed            time.Time
	// gone is when a deletion that takes time is over; zero if none has begun.
	gone time.Time
}

// table holds one type of resource.
type table[Config any] struct {
	fake                    *Fake
	arnType, missing, taken string
	entries                 []*entry[Config]
}

func (t *table[Config]) init(f *Fake, arnType, missing, taken string) {
	t.fake, t.arnType, t.missing, t.taken = f, arnType, missing, taken
}

func (t *table[Config]) all() []*entry[Config] {
	t.entries = slices.DeleteFunc(t.entries,
		func(e *entry[Config]) bool { return !e.gone.IsZero() && t.fake.Passed(e.gone) })
	return t.entries
}

func (t *table[Config]) checkName(name *string, own *entry[Config]) error {
	// API reference, CachePolicyAlreadyExists and its like: a name is unique in an account.
	if name != nil && slices.ContainsFunc(t.all(), func(e *entry[Config]) bool { return e != own && e.name == *name }) {
		return fake.WithStatus(http.StatusConflict, fake.Errorf(t.taken, "%s already exists", *name))
	}
	return nil
}

func (t *table[Config]) add(name *string, config Config, tags *types.Tags) (*entry[Config], error) {
	e := &entry[Config]{id: fmt.Sprintf("E%012d", t.fake.serial), created: t.fake.Now()}
	if err := t.checkName(name, nil); err != nil {
		return e, err
	}
	if t.arnType == "function" {
		e.id = *name
	}
	e.arn = fmt.Sprintf("arn:%s:cloudfront::%s:%s/%s", t.fake.Partition(), t.fake.Account, t.arnType, e.id)
	t.store(e, name, config)
	t.entries, t.fake.tags[e.arn] = append(t.entries, e), map[string]string{}
	putTags(t.fake.tags[e.arn], tags)
	return e, nil
}

func (t *table[Config]) store(e *entry[Config], name *string, config Config) {
	t.fake.serial++
	e.name, e.config, e.eTag = aws.ToString(name), config, fmt.Sprintf("ETAG%d", t.fake.serial)
	e.modified, e.deployed = t.fake.Now(), t.fake.In(t.fake.Deployment)
}

func (t *table[Config]) get(id *string) (*entry[Config], error) {
	for _, e := range t.all() {
		if e.id == aws.ToString(id) {
			return e, nil
		}
	}
	return &entry[Config]{}, fake.WithStatus(http.StatusNotFound, fake.Errorf(t.missing, "%s does not exist", *id))
}

// lock is get for a write.
func (t *table[Config]) lock(id, ifMatch *string) (*entry[Config], error) {
	e, err := t.get(id)
	switch {
	case err != nil:
	// API reference, InvalidIfMatchVersion: the If-Match version is missing or not valid.
	case aws.ToString(ifMatch) == "":
		err = &types.InvalidIfMatchVersion{Message: new("The If-Match version is missing or not valid for the resource.")}
	// API reference, UpdateDistribution: IfMatch is the ETag of the latest read.
	case *ifMatch != e.eTag:
		err = fake.WithStatus(http.StatusPreconditionFailed, &types.PreconditionFailed{Message: new("The ETag is stale.")})
	}
	return e, err
}

// replace stores a whole config.
func (t *table[Config]) replace(id, ifMatch, name *string, config Config) (*entry[Config], error) {
	e, err := t.lock(id, ifMatch)
	if err == nil {
		err = t.checkName(name, e)
	}
	// API reference, UpdateCachePolicy and its like: all the fields are updated with the values in the request.
	if err == nil {
		t.store(e, name, config)
	}
	return e, err
}

// remove deletes a resource, unless refuse has an error for it.
func (t *table[Config]) remove(id, ifMatch *string, refuse func(*entry[Config]) error) error {
	e, err := t.lock(id, ifMatch)
	if err == nil {
		err = refuse(e)
	}
	if err == nil {
		t.entries = slices.DeleteFunc(t.entries, func(other *entry[Config]) bool { return other == e })
		delete(t.fake.tags, e.arn)
	}
	return err
}

func (t *table[Config]) state(e *entry[Config], busy string) *string {
	if t.fake.Passed(e.deployed) {
		return new("Deployed")
	}
	return &busy
}

func page[Config, Item any](t *table[Config], marker *string, describe func(*entry[Config]) Item) ([]Item, *string) {
	var items []Item
	entries, next := fake.Page(t.all(), marker, pageSize)
	for _, e := range entries {
		items = append(items, describe(e))
	}
	return items, next
}
