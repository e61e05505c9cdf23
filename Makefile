# `make help` lists the targets. Programs that they fetch go in .tools/, or come from apt.

export PATH := $(CURDIR)/.tools:$(PATH)

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS := $(foreach os,linux darwin windows,$(os)-amd64 $(os)-arm64)
NODE_MODULES := frontend/node_modules/.package-lock.json
ESLINT := frontend/node_modules/.bin/eslint -c frontend/eslint.config.js
LINT := .tools/golangci-lint run --config $(CURDIR)/.golangci.yml
# These start no goroutine and take no lock, so -race would only make them ten times slower.
SEQUENTIAL := ./room ./puzzle/bot ./puzzle/solve ./internal/rows ./hub/internal/classlist ./hub/internal/fanout ./hub/internal/report

# The suites share the machine's cores, so they take turns even under -j.
.NOTPARALLEL:
.PHONY: help test lint test-go test-pages test-engines test-deploy test-bench bench bench-bounds soak chaos cluster dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

test: lint test-go test-pages ## Linters, type checks, Go tests with -race, and browser tests

lint: $(NODE_MODULES) ## gofmt, go vet, golangci-lint, ESLint (also for the oldest browsers) and the pages' types
	@.ci/install golangci-lint
	@untidy=$$(find . -name '.?*' -prune -o -name node_modules -prune -o -name '*.go' -exec "$$(go env GOROOT)/bin/gofmt" -l {} +) && \
		if [ -n "$$untidy" ]; then echo "Run gofmt -w on:" $$untidy; exit 1; fi
	go vet ./...
	$(LINT) ./...
	cd frontend && npm run --silent lint && npm run --silent types

# The longest packages mostly wait on clocks, so they start first, and more run at once than there are cores. lint has run vet.
test-go: ## The Go tests, with -race; a test that would skip fails
	@.ci/install cc redis-server
	go test -vet=off $(SEQUENTIAL)
	SLIDERACE_TEST_STRICT=1 go test -race -p 6 -vet=off ./hub/internal/faults ./hub $$(go list ./... | grep -vxF "$$(go list $(SEQUENTIAL))")

test-pages: $(NODE_MODULES) ## The pages' unit tests and browser tests
	@.ci/install chromium redis-server
	cd frontend && npm run --silent test:unit
	cd frontend && CHROMIUM="$$(../.ci/install --path chromium)" SLIDERACE_TEST_STRICT=1 npm run --silent test:browser

test-engines: $(NODE_MODULES) ## A race and a lesson in Firefox and in WebKit
	@.ci/install firefox WebKitWebDriver xvfb-run xauth dbus-run-session
	cd frontend && FIREFOX="$$(../.ci/install --path firefox)" npm run --silent test:engines

# hub/bench and deploy/check are modules of their own, to keep their dependencies out of ours.
test-deploy: $(NODE_MODULES) ## Check deploy/, and race through its nginx, watched by its Prometheus
	@.ci/install chromium redis-server openssl systemd-analyze nginx prometheus promtool golangci-lint
	cd deploy/check && go vet ./... && ../../$(LINT) ./... && go test -count=1 ./...
	cd deploy/prometheus && promtool check config --syntax-only prometheus.yml && promtool test rules alerts_test.yml
	cd frontend && CHROMIUM="$$(../.ci/install --path chromium)" SLIDERACE_TEST_STRICT=1 \
		npx playwright test --config test/deploy/playwright.config.js

test-bench: $(NODE_MODULES) hub/bench/node_modules/.package-lock.json ## Lint, type-check and test hub/bench
	@.ci/install golangci-lint
	cd hub/bench && go vet ./... && ../../$(LINT) ./... && go test ./...
	$(ESLINT) hub/bench
	frontend/node_modules/.bin/tsc -p hub/bench

bench: ## Compare the server with its peers, and fill in docs/performance.md
	@.ci/install redis-server node22
	cd hub/bench && go run . -node "$$(../../.ci/install --path node22)" -docs

bench-bounds: ## Measure what one room's excess costs the others, how long a room takes to open, and what open rounds cost at rest
	@.ci/install redis-server
	go test ./hub/internal/faults -run '^$$' -bench . -benchtime 1x -v -timeout 30m

soak: ## Ten minutes of joins, drops, races and floods, on both back ends
	@.ci/install redis-server
	SLIDERACE_TEST_STRICT=1 go test ./hub/internal/soak -count=1 -v -timeout 30m -soak 10m

chaos: ## Five minutes of kills and freezes, while 20 rooms play on three instances and Redis
	@.ci/install redis-server
	SLIDERACE_TEST_STRICT=1 go test ./hub/internal/faults -count=1 -v -timeout 30m -run Chaos -chaos 5m -chaos-rooms 20

cluster: ## Start Redis and two instances, to try by hand; Ctrl-C stops them
	@.ci/install redis-server
	go build -o .tools/sliderace ./cmd/sliderace
	@deploy/cluster.sh .tools/sliderace

dist: ## Build for Linux, macOS and Windows, on amd64 and arm64, into dist/
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-} CGO_ENABLED=0; \
		file=dist/sliderace-$$platform$$(go env GOEXE); echo $$file; \
		go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o $$file ./cmd/sliderace; \
	done
	cd dist && { sha256sum sliderace-* 2>/dev/null || shasum -a 256 sliderace-*; } >SHA256SUMS

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel error
