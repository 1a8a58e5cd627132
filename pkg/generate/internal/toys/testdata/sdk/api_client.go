// Package toys is a made-up service in the source layout of aws-sdk-go-v2.
package toys

import "github.com/aws/aws-sdk-go-v2/aws"

// Client answers each call with what Handle returns: a pointer to the output, or nil for an empty one.
type Client struct{ Handle func(input any) any }

type Options struct{}

func NewFromConfig(aws.Config, ...func(*Options)) *Client { return &Client{} }

func send[Output any](c *Client, input any) (*Output, error) {
	if output := c.Handle(input); output != nil {
		return output.(*Output), nil
	}
	return new(Output), nil
}
