# Builds one service's controller. A service that is not in services/ is generated first.
# SERVICE=ackord-node builds the virtual node.
#   docker build --build-arg SERVICE=sqs -t registry.example.com/sqs-controller:dev .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY . .
ARG SERVICE
ARG VERSION=dev
ARG TARGETOS
ARG TARGETARCH
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    scripts/build-static.sh "${SERVICE:?set it with --build-arg SERVICE=sqs}" /controller "$TARGETOS/$TARGETARCH"

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY LICENSE NOTICE /licenses/
COPY --from=build /controller /controller
# A number, since the kubelet cannot tell whether a name is root.
USER 65532:65532
ENTRYPOINT ["/controller"]
