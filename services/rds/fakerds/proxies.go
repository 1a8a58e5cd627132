package fakerds

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

func (f *Fake) proxy(name *string) (*types.DBProxy, error) {
	f.catchUp()
	if proxy := f.proxies[key(name)]; proxy != nil {
		return proxy, nil
	}
	return nil, &types.DBProxyNotFoundFault{Message: new("The DB proxy " + aws.ToString(name) + " was not found.")}
}

func setAuth(proxy *types.DBProxy, asked []types.UserAuthConfig) error {
	var all []types.UserAuthConfigInfo
	// Assumed: entries come back in another order.
	for _, auth := range slices.Backward(asked) {
		// Reported in hashicorp/terraform-provider-aws#20210: the user's name is the secret's to give.
		if auth.UserName != nil {
			return badValue("UserName must not be set in UserAuthConfig when SECRETS AuthScheme is used.")
		}
		// API reference, UserAuthConfig: each engine has a default way to check passwords.
		passwords := types.ClientPasswordAuthTypeMysqlCachingSha2Password
		if *proxy.EngineFamily == "POSTGRESQL" {
			passwords = types.ClientPasswordAuthTypePostgresScramSha256
		}
		all = append(all, types.UserAuthConfigInfo{
			AuthScheme: types.AuthSchemeSecrets, SecretArn: auth.SecretArn, Description: auth.Description,
			IAMAuth:                cmp.Or(auth.IAMAuth, types.IAMAuthModeDisabled),
			ClientPasswordAuthType: cmp.Or(auth.ClientPasswordAuthType, passwords),
		})
	}
	if all != nil {
		proxy.Auth = all
	}
	return nil
}

// CreateDBProxy answers the operation.
func (f *Fake) CreateDBProxy(_ context.Context, in *rds.CreateDBProxyInput) (*rds.CreateDBProxyOutput, error) {
	if _, err := f.proxy(in.DBProxyName); err == nil {
		return nil, &types.DBProxyAlreadyExistsFault{Message: new("The DB proxy already exists.")}
	}
	name := key(in.DBProxyName)
	// Assumed: the ARN ends in an id.
	proxy := &types.DBProxy{
		DBProxyName: &name, DBProxyArn: f.arn("db-proxy", *f.newID("prx")), Endpoint: f.host(name, "proxy-"),
		CreatedDate: new(f.Now()), Status: types.DBProxyStatusCreating, EngineFamily: new(string(in.EngineFamily)),
		RoleArn: in.RoleArn, VpcSecurityGroupIds: in.VpcSecurityGroupIds, RequireTLS: new(aws.ToBool(in.RequireTLS)),
		DebugLogging: new(aws.ToBool(in.DebugLogging)), IdleClientTimeout: cmp.Or(in.IdleClientTimeout, aws.Int32(1800)),
		// Reported in hashicorp/terraform-provider-aws#40498: a subnet in a zone without RDS Proxy is dropped.
		VpcSubnetIds: slices.DeleteFunc(in.VpcSubnetIds, func(id string) bool { return id == f.UnservedSubnet }),
	}
	// Reported in hashicorp/terraform-provider-aws#40498: two zones must be left.
	if len(proxy.VpcSubnetIds) < 2 {
		return nil, &types.InvalidSubnet{Message: new("A DB proxy needs subnets in two supported zones.")}
	}
	if err := setAuth(proxy, in.Auth); err != nil {
		return nil, err
	}
	f.proxies[name], f.targetGroups[name] = proxy, newTargetGroup(in.EngineFamily)
	f.register(proxy.DBProxyArn, in.Tags)
	f.after(changeTime, func() { proxy.Status = types.DBProxyStatusAvailable })
	return &rds.CreateDBProxyOutput{DBProxy: proxy}, nil
}

// DescribeDBProxies answers the operation.
func (f *Fake) DescribeDBProxies(
	_ context.Context, in *rds.DescribeDBProxiesInput,
) (*rds.DescribeDBProxiesOutput, error) {
	if _, err := f.proxy(in.DBProxyName); err != nil && in.DBProxyName != nil {
		return nil, err
	}
	out := &rds.DescribeDBProxiesOutput{DBProxies: []types.DBProxy{}}
	for _, proxy := range listed(f.proxies, in.DBProxyName, nil, "") {
		out.DBProxies = append(out.DBProxies, *proxy)
	}
	return out, nil
}

// ModifyDBProxy answers the operation.
func (f *Fake) ModifyDBProxy(_ context.Context, in *rds.ModifyDBProxyInput) (*rds.ModifyDBProxyOutput, error) {
	proxy, err := f.proxy(in.DBProxyName)
	if err == nil {
		err = setAuth(proxy, in.Auth)
	}
	if err != nil {
		return nil, err
	}
	set(&proxy.DebugLogging, in.DebugLogging)
	set(&proxy.IdleClientTimeout, in.IdleClientTimeout)
	set(&proxy.RequireTLS, in.RequireTLS)
	set(&proxy.RoleArn, in.RoleArn)
	if len(in.SecurityGroups) > 0 {
		proxy.VpcSecurityGroupIds = in.SecurityGroups
	}
	return &rds.ModifyDBProxyOutput{DBProxy: proxy}, nil
}

// DeleteDBProxy answers the operation.
func (f *Fake) DeleteDBProxy(_ context.Context, in *rds.DeleteDBProxyInput) (*rds.DeleteDBProxyOutput, error) {
	proxy, err := f.proxy(in.DBProxyName)
	if err != nil {
		return nil, err
	}
	// Assumed: a proxy that is at work cannot be deleted.
	if proxy.Status != types.DBProxyStatusAvailable {
		return nil, &types.InvalidDBProxyStateFault{Message: new("The DB proxy is " + string(proxy.Status) + ".")}
	}
	proxy.Status = types.DBProxyStatusDeleting
	f.after(deleteTime, func() { delete(f.proxies, *proxy.DBProxyName) })
	return &rds.DeleteDBProxyOutput{DBProxy: proxy}, nil
}
