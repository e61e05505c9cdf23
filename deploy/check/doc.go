// Package check holds the tests of the files in deploy/. They read each file with the library that
// its own program uses, so they need no container engine and no cluster. Run `make test-deploy`.
package check
