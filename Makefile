# The AWS SDK takes minutes to compile: inlining doubles that, and debug tables add a third. So the targets whose
# programs are neither shipped nor measured do without the tables, and without inlining in the large, generated packages.
NOT_INLINED := github.com/aws/aws-sdk-go-v2/service/... k8s.io/api/... k8s.io/client-go/... github.com/ackord/ackord/services/...
# Packages compile side by side, so threads within a compiler (-c) only add work.
QUICK_BUILD := '-gcflags=all=-dwarf=false -c=1' $(NOT_INLINED:%='-gcflags=%=-dwarf=false -c=1 -l')
build generate test test-full test-inferred test-opa lint demo examples: export GOFLAGS := $(shell go env GOFLAGS) $(QUICK_BUILD)

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -X github.com/ackord/ackord/internal/version.Version=$(VERSION)

GENERATED_SERVICES := $(sort $(patsubst services/%/generator.yaml,%,$(wildcard services/*/generator.yaml)))
PACKAGES ?= ./...

.DEFAULT_GOAL := help
.PHONY: help build build-controller generate test test-e2e kind-test lint demo examples bench soak sweep

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/ack-generate
	go build -ldflags '$(LDFLAGS)' -o bin/ack-generate ./cmd/ack-generate

build-controller: ## Build bin/<service>-controller: SERVICE=sqs
	@test -d 'services/$(SERVICE)/cmd/controller' || { \
		echo "No generated controller for SERVICE='$(SERVICE)'. Choose from: $(GENERATED_SERVICES)" >&2; \
		echo "To generate and build another, run scripts/build-controller.sh <service>." >&2; exit 2; }
	go build -ldflags '$(LDFLAGS)' -o 'bin/$(SERVICE)-controller' './services/$(SERVICE)/cmd/controller'

.PHONY: build-node
build-node: ## Build bin/ackord-node and bin/ackord-agent
	go build -ldflags '$(LDFLAGS)' -o bin/ackord-node ./cmd/ackord-node
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o bin/ackord-agent ./cmd/ackord-agent

# ack-generate embeds the list of all references, so that list is written before it is built.
generate: ## Regenerate every service that has a generator.yaml, docs/services.md, docs/flags.md and the config's schema
	go run ./pkg/generate/internal/referring/write
	@$(MAKE) --no-print-directory build
	@set -e; for service in $(GENERATED_SERVICES); do \
		echo "bin/ack-generate all $$service"; bin/ack-generate all $$service; \
	done
	go run ./test/listservices
	go run ./test/servicesdoc
	go run ./pkg/runtime/internal/options/write > docs/flags.md
	go generate ./pkg/generate/internal/schema

sweep: ## Check the CRDs of every default model and write docs/coverage.md: SERVICES="sfn glue" only prints theirs
	go run ./pkg/generate/internal/sweep $(SERVICES)

.PHONY: published parity
published: ## Rewrite the generator's table of what AWS publishes of its resource types: TARBALL=file skips the download
	go run ./pkg/generate/internal/published/write $(TARBALL)

parity: ## Compare inferred kinds with ACK's and CloudFormation's: ACK_API=folder CLOUDFORMATION=file ARGS=-v
	@go run ./pkg/generate/internal/parity -ack '$(ACK_API)' -cloudformation '$(CLOUDFORMATION)' $(ARGS)

# End-to-end tests mostly wait, so more of them run at once than there are cores. make lint runs go vet.
# Given the memory, the compiler and the API server spend a fifth less time.
GO_TEST := GOGC=400 GOMEMLIMIT=4GiB go test -vet off -timeout 60m -p 4 -parallel 6

test: ## Run the tests that a change has touched, less the exhaustive ones: PACKAGES=./pkg/... for some
	@scripts/install-tools.sh world
	$(GO_TEST) -short $(PACKAGES)

.PHONY: test-full
test-full: ## Run every test afresh, with every kind's whole life and crashes in a real cluster
	@scripts/install-tools.sh world
	$(GO_TEST) -count 1 $(PACKAGES)

.PHONY: test-inferred
test-inferred: ## Generate services that have no config, and take their kinds through their lives on moto: ARGS='-run Lives -lives ecs'
	@scripts/install-tools.sh world
	go test -vet off -count 1 -timeout 90m -parallel 6 -v ./test/e2e/inferred -all $(ARGS)

.PHONY: test-opa
test-opa: ## Test the example policies on a real Open Policy Agent, which is built once into bin/opa
	@scripts/install-tools.sh world
	@scripts/build-opa.sh
	ACKORD_TEST_OPA='$(CURDIR)/bin/opa' go test -count 1 -timeout 30m ./test/e2e/opa

# A test that the time limit ends would not clean up, so there is none on AWS; each wait has its own.
test-e2e: ## Run the end-to-end tests; with E2E_CONTEXT and E2E_ACCOUNT, the examples of SERVICES in your cluster and on AWS
ifeq ($(E2E_CONTEXT)$(E2E_ACCOUNT),)
	@$(MAKE) --no-print-directory test-full PACKAGES='$(or $(SERVICES:%=./services/%/e2e),./services/.../e2e ./test/e2e/...)'
else
	go test -count 1 -timeout 0 -v -p 1 -run '^TestExamples$$' $(or $(SERVICES:%=./services/%/e2e),./services/sqs/e2e) \
		-own-context="$$E2E_CONTEXT" -own-account="$$E2E_ACCOUNT"
endif

kind-test: ## Run test-e2e on a new kind cluster and on AWS: E2E_ACCOUNT=111122223333
	@scripts/kind-test.sh

# The linter's cache holds absolute paths. Shared among checkouts, it reports
# findings in another's files, where it cannot see that they are generated.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: ## Run go vet and golangci-lint
	@scripts/install-tools.sh lint
	go vet $(PACKAGES)
	PATH="$$PWD/.tools/bin:$${KUBEBUILDER_ASSETS:+$$KUBEBUILDER_ASSETS:}$$PATH" golangci-lint run --allow-parallel-runners $(PACKAGES)

demo: ## Run SQS and ECR against a local cluster and a mock AWS: KEEP=1 stays up, FEED=1 shows the drift feed, SERVICES="ec2 iam" adds controllers
	@scripts/install-tools.sh world
	@echo "Compiling the demo. The first build takes a few minutes."
	@scripts/with-progress.sh go build $(if $(SERVICES)$(filter-out 0,$(KEEP)),,-tags brief) -o bin/demo ./test/demo
	@exec bin/demo $(if $(filter-out 0,$(KEEP)),-keep) $(if $(filter-out 0,$(FEED)),-feed) $(SERVICES)

examples: ## Run the cdk8s, Terraform and monitoring examples against a local cluster and a mock AWS
	@scripts/install-tools.sh world
	@scripts/run-examples.sh

# The controllers are built without cgo, as in the image, which takes one more compilation.
bench: ## Measure the controllers against their targets: ARGS=--help lists the options
	@scripts/install-tools.sh world
	$(if $(ARGS),,go test -run '^$$' -bench . -benchmem ./pkg/runtime/...)
	@scripts/with-progress.sh go build -o bin/bench ./test/bench
	@exec env CGO_ENABLED=0 bin/bench $(ARGS)

soak: ## Run churn, faults and restarts for about five minutes: ARGS="--duration 20m --seed 7"
	@scripts/install-tools.sh world
	@scripts/with-progress.sh go build -o bin/soak ./test/soak
	@exec bin/soak $(ARGS)

.PHONY: release
release: ## Build a release's files in dist/: SERVICES="sqs ecr" PLATFORMS=linux/amd64 REGISTRY=registry.example.com/team
	@scripts/release.sh
