# From the repository's root: docker build -f deploy/Dockerfile -t sliderace .

FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH VERSION
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -ldflags "-s -w -X main.version=$VERSION" -o /out/sliderace ./cmd/sliderace \
    && mkdir /out/data

FROM scratch
# The certificates are for a Redis behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/sliderace /sliderace
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV SLIDERACE_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["/sliderace", "health"]
ENTRYPOINT ["/sliderace"]
CMD ["serve"]
