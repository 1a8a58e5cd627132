package sns_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var (
	subscribes     = awsproxy.Match{Operation: "Subscribe"}
	setsOnDelivery = awsproxy.Match{Operation: "SetSubscriptionAttributes"}
)

// subscribed returns a Ready subscription of a phone, with more fields.
func subscribed(s *suite.Simulation, topic, fields string) suite.Object {
	s.T.Helper()
	o := apply(s, "Subscription", "phone", `topicARN: %q, protocol: sms, endpoint: "+15555550100", %s`, topic, fields)
	s.WaitReady(o)
	return o
}

func TestAFilterThatChangesOnlyInItsTypesIsSent(t *testing.T) {
	s, _, topic := withTopic(t)
	o := subscribed(s, topic, `filterPolicy: '{"paid": ["true"], "items": ["5"]}'`)
	s.Patch(o, `spec: {filterPolicy: '{"paid": [true], "items": ["5"]}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicy": `{"items":["5"],"paid":[true]}`})
	s.Patch(o, `spec: {filterPolicy: '{"paid": [true], "items": [5]}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicy": `{"items":[5],"paid":[true]}`})
	s.WantIdle()
	s.WantCalls(setsOnDelivery, 2)
}

func TestAScopeWithNoFilterCausesNoWrite(t *testing.T) {
	s, _, topic := withTopic(t)
	o := subscribed(s, topic, "filterPolicyScope: MessageBody")
	s.WantIdle()
	s.WantCalls(setsOnDelivery, 0)

	s.Patch(o, `spec: {filterPolicy: '{"order": {"state": ["paid"]}}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicyScope": "MessageBody"})
	s.Patch(o, "spec: {filterPolicy: null}")
	wantAttributes(s, o, map[string]string{"FilterPolicy": ""})
	s.WantIdle()
	s.WantCalls(setsOnDelivery, 3)
}

func TestANewFilterDoesNotInheritAHiddenScope(t *testing.T) {
	s, _, topic := withTopic(t)
	o := subscribed(s, topic, `filterPolicyScope: MessageBody, filterPolicy: '{"state": ["paid"]}'`)
	for _, field := range []string{"filterPolicy", "filterPolicyScope"} {
		s.Patch(o, "spec: {"+field+": null}")
		s.WaitReady(o)
	}
	s.Patch(o, `spec: {filterPolicy: '{"state": ["sent"]}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicyScope": "MessageAttributes"})
}

func TestARefusedFilterLeavesTheOldOneInItsScope(t *testing.T) {
	s, client, topic := withTopic(t)
	o := subscribed(s, topic, `filterPolicy: '{"state": ["paid"]}'`)
	s.Patch(o, `spec: {filterPolicyScope: MessageBody, filterPolicy: '{"state": "paid"}'}`)
	s.WaitTerminal(o, "AWSError", "must be an object or an array")
	got, err := attributes(t.Context(), client, o)
	if s.Must(err); got["FilterPolicyScope"] != "MessageAttributes" {
		t.Errorf("the filter %s applies to %s", got["FilterPolicy"], got["FilterPolicyScope"])
	}
	s.Patch(o, `spec: {filterPolicy: '{"order": {"state": ["paid"]}}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicyScope": "MessageBody"})
}

func TestEmptyTextIsNoPolicyOfASubscription(t *testing.T) {
	s, _, topic := withTopic(t)
	o := subscribed(s, topic, `filterPolicy: "", deliveryPolicy: "{}", redrivePolicy: "", rawMessageDelivery: "false"`)
	s.WantCalls(setsOnDelivery, 0)
	s.Patch(o, `spec: {filterPolicy: '{"state": ["paid"]}'}`)
	s.WaitReady(o)
	s.Patch(o, `spec: {filterPolicy: ""}`)
	wantAttributes(s, o, map[string]string{"FilterPolicy": ""})
	s.WantIdle()
}

func TestASubscriptionComesBackAfterItsTopicDoes(t *testing.T) {
	s, client, topic := withTopic(t)
	o := subscribed(s, topic, "")
	_, err := client.DeleteTopic(t.Context(), &sns.DeleteTopicInput{TopicArn: &topic})
	s.Must(err)
	_, err = client.CreateTopic(t.Context(), &sns.CreateTopicInput{Name: new("orders")})
	s.Must(err)

	s.Run(15 * time.Minute)
	s.WaitReady(o)
	listed, err := client.ListSubscriptionsByTopic(t.Context(), &sns.ListSubscriptionsByTopicInput{TopicArn: &topic})
	if s.Must(err); len(listed.Subscriptions) != 1 || *listed.Subscriptions[0].SubscriptionArn != *arnOf(o) {
		t.Errorf("the topic has %d subscriptions, and should have only %s", len(listed.Subscriptions), *arnOf(o))
	}
	s.WantIdle()
}

func TestASubscriptionIsManagedThoughItsTopicCannotBeListed(t *testing.T) {
	s, _, topic := withTopic(t)
	o := subscribed(s, topic, "")
	denial := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "ListSubscriptionsByTopic"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "AuthorizationError", Message: "not authorized"}),
	})
	s.Restart()
	s.WaitHits(denial, 1)
	s.Patch(o, `spec: {filterPolicy: '{"state": ["paid"]}'}`)
	wantAttributes(s, o, map[string]string{"FilterPolicy": `{"state":["paid"]}`})
	s.WantCalls(subscribes, 1)
}

func TestTheCheckOfACrowdedTopicIsBounded(t *testing.T) {
	s, client, topic := withTopic(t)
	for i := range 1200 {
		_, err := client.Subscribe(t.Context(),
			&sns.SubscribeInput{TopicArn: &topic, Protocol: new("sms"), Endpoint: new(fmt.Sprintf("+1444555%04d", i))})
		s.Must(err)
	}
	o := subscribed(s, topic, "")
	since := time.Now()
	s.Restart()
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "ListSubscriptionsByTopic", Since: since}, 10)
	s.WantCalls(subscribes, 1)
}

func TestAPhoneNumberIsTheSameHoweverItIsWritten(t *testing.T) {
	s, _, topic := withTopic(t)
	first := apply(s, "Subscription", "first", `topicARN: %q, protocol: sms, endpoint: "1-555-555-0100"`, topic)
	s.WaitReady(first)
	s.WantIdle()
	second := apply(s, "Subscription", "second", `topicARN: %q, protocol: sms, endpoint: "15555550100"`, topic)
	s.WaitTerminal(second, "NotOwned")
	s.WantCalls(subscribes, 1)
}

func TestASubscriptionWaitsForItsURLToAnswer(t *testing.T) {
	s, _, topic := withTopic(t)
	const url = "https://shop.example.test/events"
	moto.Fake(s.AWS, func(f *fakesns.Fake) { f.AppearIn(url, time.Minute) })
	o := apply(s, "Subscription", "hook",
		`topicARN: %q, protocol: https, endpoint: %q, deliveryPolicy: '{"healthyRetryPolicy": {"numRetries": 5}}'`, topic, url)
	s.WaitNotReady(o, "Waiting", "the endpoint to answer")
	s.WaitNotReady(o, "Busy", "confirm")
	confirm(s, topic, url)
	s.WaitReady(o)
	s.WantCalls(setsOnDelivery, 0)
}

func TestASubscriptionThatAnotherAccountConfirmedIsReadyAndCanBeDeleted(t *testing.T) {
	s, client, topic := withTopic(t)
	const queue = "arn:aws:sqs:us-west-2:111122223333:theirs"
	o := apply(s, "Subscription", "theirs", `topicARN: %q, protocol: sqs, endpoint: %q`, topic, queue)
	s.WaitNotReady(o, "Busy", "confirm")
	confirm(s, topic, queue)
	s.WaitReady(o)
	s.WantIdle()

	s.Patch(o, `spec: {filterPolicy: '{"state": ["paid"]}'}`)
	s.WaitNotReady(o, "AWSError", "Not authorized to access this subscription")
	s.Delete(o)
	s.WaitGone(o)
	listed, err := client.ListSubscriptionsByTopic(t.Context(), &sns.ListSubscriptionsByTopicInput{TopicArn: &topic})
	if s.Must(err); len(listed.Subscriptions) != 0 {
		t.Errorf("the topic still has %d subscriptions", len(listed.Subscriptions))
	}
	s.WantCalls(subscribes, 1)
}

func TestAProtocolIsTheSameInAnyLetterCase(t *testing.T) {
	s, _, topic := withTopic(t)
	first := subscribed(s, topic, "")
	second := apply(s, "Subscription", "second", `topicARN: %q, protocol: SMS, endpoint: "+15555550100"`, topic)
	s.WaitTerminal(second, "NotOwned")
	s.DeleteAndWait(first)
	s.WaitReady(second)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestSubscriptionsToAnotherAccountsTopicAreReadyAndCanBeDeleted(t *testing.T) {
	s := simulate(t)
	const topic, address = "arn:aws:sns:" + moto.Region + ":111122223333:news", "ops@example.test"
	moto.Fake(s.AWS, func(f *fakesns.Fake) { f.OfferTopic(topic) })
	phone := subscribed(s, topic, `filterPolicy: '{"state": ["paid"]}'`)
	mail := apply(s, "Subscription", "mail", `topicARN: %q, protocol: email, endpoint: %q`, topic, address)
	s.WaitNotReady(mail, "Busy", "confirm")
	confirm(s, topic, address)
	s.WaitReady(mail)
	s.WantIdle()

	s.Delete(phone, mail)
	s.WaitGone(phone, mail)
	s.WantCalls(subscribes, 2)
	s.WantCalls(awsproxy.Operation("Unsubscribe"), 2)
}

func TestATopicInAnotherRegionIsExplained(t *testing.T) {
	s := simulate(t)
	o := apply(s, "Subscription", "phone",
		`topicARN: "arn:aws:sns:eu-north-1:${account}:orders", protocol: sms, endpoint: "+15555550100"`)
	s.WaitTerminal(o, "InvalidSpec", "services.k8s.aws/region: eu-north-1")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}
