module github.com/aws/aws-sdk-go-v2/service/toys

go 1.26.0
