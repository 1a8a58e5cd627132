# Builds one service's controller:
#   docker build --build-arg SERVICE=sqs -t ackord/sqs-controller:dev .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
ARG SERVICE
ARG VERSION=dev
ARG TARGETOS
ARG TARGETARCH
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/ackord/ackord/internal/version.Version=$VERSION" \
    -o /controller "./services/${SERVICE:?set it with --build-arg SERVICE=<name>}/cmd/controller"

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /controller /controller
USER 65532:65532
ENTRYPOINT ["/controller"]
