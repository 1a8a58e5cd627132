apiVersion: v2
name: ackord-node
description: A virtual node whose pods each run on an EC2 instance
type: application
version: 0.1.0
appVersion: "v0.1.0"
