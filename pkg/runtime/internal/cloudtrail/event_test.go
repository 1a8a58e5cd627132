package cloudtrail

import (
	"fmt"
	"strings"
	"testing"
)

func message(parameters string) string {
	return fmt.Sprintf(`{"account": "111122223333", "region": "eu-west-1", "detail": {
		"eventSource": "toys.amazonaws.com", "eventName": "UpdateBall", "requestParameters": %s}}`, parameters)
}

func TestAnEventIsRead(t *testing.T) {
	event, err := Parse(`{"account": "999999999999", "region": "us-east-1", "detail": {
		"eventID": "e1", "eventTime": "2026-03-01T10:20:30Z", "eventSource": "lambda.amazonaws.com",
		"eventName": "UpdateFunctionConfiguration20150331v2", "awsRegion": "eu-west-1",
		"recipientAccountId": "111122223333", "userIdentity": {"arn": "arn:aws:iam::111122223333:user/ops"}}}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = "UpdateFunctionConfiguration by arn:aws:iam::111122223333:user/ops at 2026-03-01T10:20:30Z"
	if event.String() != want || event.Source != "lambda" || !event.Changed ||
		event.Account != "111122223333" || event.Region != "eu-west-1" {
		t.Errorf("got %s: %+v", event, *event)
	}
}

func TestVersionsLeaveAnOperationsName(t *testing.T) {
	for name, want := range map[string]string{
		"AddPermission20150331v2": "AddPermission", "PutFunctionConcurrency20171031": "PutFunctionConcurrency",
		"UpdateDistribution2019_03_26": "UpdateDistribution", "CreateClusterV2": "CreateClusterV2",
	} {
		event, err := Parse(strings.Replace(message("null"), "UpdateBall", name, 1))
		if err != nil || event.Operation != want {
			t.Errorf("%s: got %+v, %v", name, event, err)
		}
	}
}

func TestACallOnDataChangesNoResource(t *testing.T) {
	event, err := Parse(`{"detail": {"eventSource": "s3.amazonaws.com", "eventName": "PutObject", "eventCategory": "Data"}}`)
	if err != nil || event.Changed {
		t.Errorf("got %+v, %v", event, err)
	}
}

func TestWhatIsNoEventIsRefused(t *testing.T) {
	for name, body := range map[string]string{
		"empty": "", "text": "hello", "a list": "[]", "cut off": message("{}")[:60], "no detail": `{"account": "1"}`,
		"from SNS":   `{"Type": "Notification", "Message": "{}"}`,
		"wrong type": `{"detail": {"eventSource": 1, "eventName": []}}`,
		"too large":  message(`"` + strings.Repeat("x", MaxSize) + `"`),
		"too deep":   message(strings.Repeat("[", 20000) + strings.Repeat("]", 20000)),
	} {
		if event, err := Parse(body); err == nil {
			t.Errorf("%s: got %+v", name, event)
		}
	}
}

func TestAForgedCallerStaysOneWord(t *testing.T) {
	event := Event{Operation: "Put\nBall", Caller: "x; run `rm -rf`\x1b[2J" + strings.Repeat("y", 1000)}
	if text := event.String(); len(strings.Fields(text)) != 3 || strings.ContainsAny(text, ";`\x1b") || len(text) > 320 {
		t.Errorf("got %q", text)
	}
}

func TestNames(t *testing.T) {
	for _, c := range []struct{ parameters, has, lacks string }{
		{`{"ballsSet": {"items": [{"ballId": "B-1"}]}}`, "b-1", "ballid"},
		{`{"ball": "arn:aws:toys:eu-west-1:111122223333:ball:red:live"}`, "red", "111122223333"},
		{`{"ball": "arn:aws:toys:eu-west-1:111122223333:ball/shop/red"}`, "shop/red", "ball/shop"},
		{`{"role": "arn:aws:iam::111122223333:role/red"}`, "arn:aws:iam::111122223333:role/red", "red"},
		{`{"url": "https://toys.example/111122223333/red"}`, "red", "re"},
		{`{"ball": "arn%3Aaws%3Atoys%3Aeu-west-1%3A111122223333%3Aball%2Fred"}`, "red", "eu-west-1"},
		{`{"tags": [{"resourceId": "blue", "key": "red", "value": "red"}]}`, "blue", "red"},
		{`{"name": "www.example.com.", "version": 12}`, "www.example.com", "www"},
		{`{"name": "blue", "tags": {"app": "red"}, "description": "red"}`, "blue", "red"},
	} {
		event, err := Parse(message(c.parameters))
		if err != nil {
			t.Fatal(err)
		}
		if values := event.Names([]string{"toys"}).Values(); !values[c.has] || values[c.lacks] {
			t.Errorf("%s: want %s and not %s in %v", c.parameters, c.has, c.lacks, values)
		}
	}
}

func TestAnEventThatIsNotReadWholeHasNoMember(t *testing.T) {
	for count, want := range map[int]bool{3: true, 2 * maxValues: false} {
		event, err := Parse(message(`{"ballIds": [` + strings.Repeat(`"b", `, count) + `"b"]}`))
		if err != nil || event.Names(nil).HasMember("BallIds") != want {
			t.Errorf("%d values: %v", count, err)
		}
	}
}

func TestAReadIsKnownWithoutReadOnly(t *testing.T) {
	event, err := Parse(strings.Replace(message("null"), "UpdateBall", "GetBall20150331v2", 1))
	if err != nil || event.Changed {
		t.Errorf("got %+v, %v", event, err)
	}
}

func TestAMemberOfAnotherTypeLosesNoEvent(t *testing.T) {
	event, err := Parse(message(`{"ball": "red"}, "readOnly": "false", "userIdentity": "ops", "eventTime": 1.5`))
	if err != nil || !event.Changed || !event.Names(nil).Values()["red"] {
		t.Errorf("got %+v, %v", event, err)
	}
}
