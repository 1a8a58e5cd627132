package cognitoidentityprovider_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const inPool = "userPoolRef: {from: {name: customers}}, "

func (d directory) describe(o suite.Object) *types.UserPoolClientType {
	out, err := d.client.DescribeUserPoolClient(d.T.Context(),
		&idp.DescribeUserPoolClientInput{UserPoolId: poolID(d.o), ClientId: clientID(o)})
	d.Must(err)
	return out.UserPoolClient
}

// exported returns a ConfigMap or a Secret.
func (d directory) exported(kind, name string) suite.Object {
	o := suite.Object{Unstructured: &unstructured.Unstructured{}}
	o.SetAPIVersion("v1")
	o.SetKind(kind)
	o.SetNamespace("default")
	o.SetName(name)
	d.Must(d.Refresh(o))
	return o
}

func TestTheSecretReachesOnlyTheOwnersSecret(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	o := d.Apply(manifest("UserPoolClient", "shop",
		inPool+"clientName: shop, generateSecret: true, connection: {secret: shop, configMap: shop}"))
	d.WaitReady(o)
	secret := *d.describe(o).ClientSecret
	encoded := base64.StdEncoding.EncodeToString([]byte(secret))
	suite.Want(t, "the Secret's clientSecret", d.exported("Secret", "shop").Field("data.clientSecret"), encoded)
	suite.Want(t, "the ConfigMap's clientID", d.exported("ConfigMap", "shop").Field("data.clientID"), *clientID(o))

	observer := d.Apply(fmt.Sprintf(`{apiVersion: %s, kind: UserPoolClient, spec: {userPoolID: %s,
  connection: {secret: seen}},
  metadata: {name: observer, annotations: {services.k8s.aws/read-only: "true",
    services.k8s.aws/adoption-fields: '{"clientID": "%s"}'}}}`, o.GetAPIVersion(), *poolID(d.o), *clientID(o)))
	d.WaitReady(observer)
	shown := fmt.Sprint(o.Object, observer.Object, d.Events(o), d.exported("ConfigMap", "shop").Object,
		d.exported("Secret", "seen").Object)
	if strings.Contains(shown, secret) || strings.Contains(shown, encoded) {
		t.Errorf("the secret shows in %s", shown)
	}
	d.WantIdle()
}

func TestASecretOfTheUsersOwnIsNotTakenForAGeneratedOne(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	d.Apply("{apiVersion: v1, kind: Secret, metadata: {name: own}, stringData: {value: abcdefghijklmnopqrstuvwxyz}}")
	o := d.Apply(manifest("UserPoolClient", "shop",
		inPool+"clientName: shop, generateSecret: false, clientSecret: {name: own, key: value}"))
	d.WaitReady(o)
	suite.Want(t, "the secret", *d.describe(o).ClientSecret, "abcdefghijklmnopqrstuvwxyz")
}

func TestAClientsUpdateKeepsWhatSpecOmits(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	o := d.Apply(manifest("UserPoolClient", "shop",
		inPool+"clientName: shop, logoutURLs: ['https://a'], readAttributes: [email], refreshTokenValidity: 0"))
	d.WaitReady(o)
	_, err := d.client.UpdateUserPoolClient(t.Context(), &idp.UpdateUserPoolClientInput{
		UserPoolId: poolID(d.o), ClientId: clientID(o), LogoutURLs: []string{"https://a"},
		ReadAttributes: []string{"email"},
		CallbackURLs:   []string{"https://b"}, IdTokenValidity: new(int32(5)), AccessTokenValidity: new(int32(5)),
	})
	d.Must(err)
	d.Patch(o, "spec: {clientName: renamed, logoutURLs: null, readAttributes: null, "+
		"tokenValidityUnits: {accessToken: days}}")
	d.WaitReady(o)
	c := d.describe(o)
	// Five hours must not become five days.
	suite.Want(t, "the client", fmt.Sprintln(*c.ClientName, c.LogoutURLs, c.ReadAttributes, c.CallbackURLs, *c.IdTokenValidity,
		c.AccessTokenValidity), "renamed [] [email] [https://b] 5 <nil>\n")
	d.WantIdle()
}

func TestAClientOfTheSameNameIsNeverTaken(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	_, err := d.client.CreateUserPoolClient(t.Context(),
		&idp.CreateUserPoolClientInput{UserPoolId: poolID(d.o), ClientName: new("shop")})
	d.Must(err)
	o := d.Apply(manifest("UserPoolClient", "shop", inPool+"clientName: shop"))
	d.WaitTerminal(o, "NotOwned")
	d.Delete(o)
	d.WaitGone(o)
	d.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestAnotherPoolsDomainIsNeverTaken(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	o := d.Apply(manifest("UserPoolDomain", "sign-in", inPool+"domain: shop"))
	d.WaitReady(o)
	theirs, err := d.client.CreateUserPool(t.Context(), &idp.CreateUserPoolInput{PoolName: new("theirs")})
	d.Must(err)
	_, err = d.client.DeleteUserPoolDomain(t.Context(),
		&idp.DeleteUserPoolDomainInput{UserPoolId: poolID(d.o), Domain: new("shop")})
	d.Must(err)
	_, err = d.client.CreateUserPoolDomain(t.Context(),
		&idp.CreateUserPoolDomainInput{UserPoolId: theirs.UserPool.Id, Domain: new("shop")})
	d.Must(err)
	d.WaitTerminal(o, "InvalidSpec", "belongs to the user pool "+*theirs.UserPool.Id)
	d.Delete(o)
	d.WaitGone(o)
	d.WantCalls(awsproxy.Match{Writes: true}, 2)
}

func TestACustomDomainSurvivesALostReplyAndGoesBeforeItsPool(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	creates := awsproxy.Match{Operation: "CreateUserPoolDomain"}
	d.AWS.Add(awsproxy.Rule{Match: creates, Times: 1, Effect: awsproxy.LoseReply()})
	o := d.Apply(manifest("UserPoolDomain", "sign-in", inPool+`domain: auth.example.com,
  customDomainConfig: {certificateARN: "arn:aws:acm:us-east-1:111122223333:certificate/auth"}`))
	d.WaitReady(o)
	d.WantCalls(creates, 1)
	d.Patch(o, "spec: {managedLoginVersion: 2}")
	d.WaitReady(o)

	d.Destroy(d.o)
	d.WaitNotReady(d.o, "DeletionBlocked", "domain")
	d.Delete(o)
	d.WaitGone(o, d.o)
}
