package fake

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/wire"
)

// Account holds one account's fakes. It is an awsproxy.Backend. Its calls run one at a time, so fakes need no locks.
type Account struct {
	id       string
	services []*Service
	moto     awsproxy.Handler
	clock    Clock

	mutex sync.Mutex
	fakes map[place]reflect.Value
	// problems lists the requests that broke the API model, and the faults of the fakes themselves.
	problems, expected []string
	watchers           []*func(Served)
}

// Served is a call that the account has answered.
type Served struct {
	*awsproxy.Call
	// Input is the SDK's, and Reply may be an error.
	Input any
	Reply *awsproxy.Reply
}

// Watch has a function told of each later call to a faked service, the test's own too, but not of those among fakes.
func (a *Account) Watch(watcher func(Served)) (stop func()) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.watchers = append(a.watchers, &watcher)
	return func() {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		a.watchers = slices.DeleteFunc(a.watchers, func(other *func(Served)) bool { return other == &watcher })
	}
}

func (a *Account) tellWatchers(call *awsproxy.Call, reply *awsproxy.Reply) {
	if len(a.watchers) == 0 || call.SDKOperation == "" {
		return
	}
	// A request that cannot be decoded has been reported as it was served.
	input, err := a.serviceOf(call).operationOf(call).Decode(wire.Request{URL: call.URL, Header: call.Header, Body: call.Body})
	for _, watcher := range a.watchers {
		if err == nil {
			(*watcher)(Served{call, input.Interface(), reply})
		}
	}
}

type place struct {
	service *Service
	region  string
}

// NewAccount returns an empty account. moto answers what no fake does.
func NewAccount(id string, services []*Service, moto awsproxy.Handler, clock Clock) *Account {
	return &Account{id: id, services: services, moto: moto, clock: clock, fakes: map[place]reflect.Value{}}
}

// Has reports whether the account has a fake of an SDK package, or of a service whose SDK package has another name.
func (a *Account) Has(name string) bool {
	return slices.ContainsFunc(a.services, func(s *Service) bool {
		return s.Name == name || strings.HasSuffix(s.fakeType.Elem().PkgPath(), "/fake"+name)
	})
}

// serviceOf goes by the caller's SDK package where several fakes have one signing name, and else by that name.
func (a *Account) serviceOf(call *awsproxy.Call) (found *Service) {
	name := call.Service
	if sdk := sdkPackage.FindStringSubmatch(call.UserAgent); sdk != nil {
		name = sdk[1]
	}
	for _, service := range a.services {
		if slices.Contains(service.SigningNames, call.Service) && (found == nil || service.Name == name) {
			found = service
		}
	}
	return found
}

var sdkPackage = regexp.MustCompile(`\bapi/([a-z0-9]+)#`)

// Name implements awsproxy.Backend.
func (a *Account) Name(call *awsproxy.Call) string {
	// A second API under the same signing name has paths that could pass for the first one's.
	sdk := sdkPackage.FindStringSubmatch(call.UserAgent)
	if service := a.serviceOf(call); service != nil && (sdk == nil || sdk[1] == service.Name) {
		if operation := service.operationOf(call); operation != nil {
			return operation.Name
		}
	}
	return ""
}

// Serve implements awsproxy.Backend.
func (a *Account) Serve(call *awsproxy.Call) *awsproxy.Reply {
	if a.serviceOf(call) == nil {
		return a.moto(call)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	reply := a.serveLocked(call)
	a.tellWatchers(call, reply)
	return reply
}

func (a *Account) serveLocked(call *awsproxy.Call) (reply *awsproxy.Reply) {
	service := a.serviceOf(call)
	if service == nil {
		return a.moto(call)
	}
	defer func() {
		if cause := recover(); cause != nil {
			reply = a.broke(call, fmt.Errorf("%v\n%s", cause, debug.Stack()))
		}
	}()
	fake := a.fakeIn(service, call.Region)
	answer := func(call *awsproxy.Call) *awsproxy.Reply { return a.answer(service, fake, call) }
	if interceptor, ok := fake.Interface().(Interceptor); ok {
		return interceptor.Intercept(call, answer)
	}
	return answer(call)
}

func (a *Account) fakeIn(service *Service, region string) reflect.Value {
	key := place{service, region}
	if service.Global {
		key.region = ""
	}
	if _, made := a.fakes[key]; !made {
		a.fakes[key] = service.newFake(Env{
			Account: a.id, Region: region, Clock: a.clock, ToMoto: a.moto,
			Moto: awsproxy.InProcess(a.id, region, a.moto), AWS: awsproxy.InProcess(a.id, region, a.serveLocked),
		})
	}
	return a.fakes[key]
}

func (a *Account) answer(service *Service, fake reflect.Value, call *awsproxy.Call) *awsproxy.Reply {
	operation := service.operationOf(call)
	if operation == nil {
		return a.passOn(service, call)
	}
	input, err := operation.Decode(wire.Request{URL: call.URL, Header: call.Header, Body: call.Body})
	if err != nil {
		return a.broke(call, fmt.Errorf("decoding the request: %w", err))
	}
	if refusal := a.check(service, operation, input, call); refusal != nil {
		return refusal
	}
	method := fake.MethodByName(operation.Name)
	if !method.IsValid() {
		return a.passOn(service, call)
	}

	ctx := context.WithValue(context.Background(), callKey{}, call)
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), input})
	if err, _ := results[1].Interface().(error); err != nil {
		f, fromAWS := service.wire().Failure(err)
		if !fromAWS {
			return a.broke(call, err)
		}
		return call.Fail(awsproxy.Error{Status: f.Status, Code: f.Code, Message: f.Message, QueryCode: f.QueryCode})
	}
	header, body, err := operation.Encode(results[0])
	if err != nil {
		return a.broke(call, fmt.Errorf("encoding the reply: %w", err))
	}
	reply := call.Succeed(body)
	maps.Copy(header, reply.Header)
	reply.Header = header
	return reply
}

func (a *Account) passOn(service *Service, call *awsproxy.Call) *awsproxy.Reply {
	if service.InMemory {
		return a.broke(call, fmt.Errorf("it has no method for %s", call.Text()))
	}
	return a.moto(call)
}

// check refuses, as AWS does, a request that breaks the API model.
func (a *Account) check(service *Service, operation *wire.Operation, input reflect.Value, call *awsproxy.Call) *awsproxy.Reply {
	model, err := service.model()
	if err != nil {
		return a.broke(call, err)
	}
	broken := model.Check(operation.Name, input)
	if err := operation.CheckRequired(input); err != nil {
		broken = append(broken, operation.Name+": "+err.Error())
	}
	if len(broken) == 0 {
		return nil
	}
	for _, rule := range broken {
		a.problems = append(a.problems, "a request broke the API model of "+service.Name+": "+rule)
	}
	return call.Fail(awsproxy.Error{Code: "ValidationException", Message: strings.Join(broken, "; ")})
}

// broke answers with an error that is not retried.
func (a *Account) broke(call *awsproxy.Call, err error) *awsproxy.Reply {
	problem := fmt.Sprintf("the fake of %s failed at %s: %v", call.Service, call.Operation, err)
	a.problems = append(a.problems, problem)
	return call.Fail(awsproxy.Error{Status: http.StatusNotImplemented, Code: "FakeFailure", Message: problem})
}

// ExpectInvalid is for a test whose user gives a value that the API model forbids. It takes a path such as
// "CreateRole.MaxSessionDuration". The request is still refused.
func (a *Account) ExpectInvalid(path string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.expected = append(a.expected, path)
}

// Problems lists what must fail a test: requests that broke the API model, and faults of the fakes themselves.
func (a *Account) Problems() []string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(a.problems))), func(problem string) bool {
		return slices.ContainsFunc(a.expected, func(path string) bool { return strings.Contains(problem, ": "+path+" (") })
	})
}

// With runs a function on the account's fake of that type in a region, while no call is under way.
func With[Fake any](a *Account, region string, use func(*Fake)) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, service := range a.services {
		if service.fakeType == reflect.TypeFor[*Fake]() {
			use(a.fakeIn(service, region).Interface().(*Fake))
			return
		}
	}
	panic(fmt.Sprintf("the account has no %v", reflect.TypeFor[Fake]()))
}
