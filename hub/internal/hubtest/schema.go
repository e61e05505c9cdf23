package hubtest

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

const (
	docsURL      = "file:///docs/"
	openAPIFile  = "openapi.yaml"
	messagesFile = "messages.schema.json"
	jsonSchema   = "/content/application~1json/schema" // within a request's body or a response
)

// descriptions are the project's own, made strict: a field that they don't name is an error.
type descriptions struct {
	openAPI map[string]any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

var described = sync.OnceValue(func() *descriptions {
	d := &descriptions{compiler: jsonschema.NewCompiler()}
	_, source, _, _ := runtime.Caller(0)
	for _, name := range []string{messagesFile, openAPIFile} {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(source), "..", "..", "..", "docs", name))
		var document map[string]any
		if err == nil {
			err = yaml.Unmarshal(data, &document) // JSON is YAML too
		}
		if err == nil {
			tighten(document)
			err = d.compiler.AddResource(docsURL+name, document)
		}
		if err != nil {
			panic(err)
		}
		d.openAPI = document
	}
	return d
})

func tighten(node any) {
	switch node := node.(type) {
	case map[string]any:
		if node["type"] == "object" {
			node["additionalProperties"] = false
		}
		for _, child := range node {
			tighten(child)
		}
	case []any:
		for _, child := range node {
			tighten(child)
		}
	}
}

func (d *descriptions) check(location string, data []byte) error {
	d.mu.Lock()
	schema, err := d.compiler.Compile(docsURL + location)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func checkClientFrame(frame []byte) error {
	return described().check(messagesFile+"#/$defs/clientFrame", frame)
}

func checkServerFrame(frame []byte) error {
	return described().check(messagesFile+"#/$defs/serverFrame", frame)
}

var parameter = regexp.MustCompile(`\{\w+\}`)

// checkExchange holds an answer to the OpenAPI description, and its request too if that succeeded.
// Outside the description there are only pages, and the refusals of routes that don't exist.
func checkExchange(method string, address *url.URL, body string, answer Answer) error {
	d, method := described(), strings.ToLower(method)
	for template, item := range child(d.openAPI, "paths") {
		operation := child(item, method)
		if operation == nil || !regexp.MustCompile("^"+parameter.ReplaceAllString(template, "[^/]+")+"$").MatchString(address.Path) {
			continue
		}
		at := "#/paths/" + strings.ReplaceAll(template, "/", "~1") + "/" + method
		status := strconv.Itoa(answer.Status)
		if answer.Status < 300 {
			if err := cmp.Or(d.checkQuery(address.Query(), child(item), operation), d.checkRequestBody(at, operation, body)); err != nil {
				return err
			}
		} else if child(operation, "responses", status) == nil && answer.Status >= 400 {
			status = "default"
		}
		at, response := d.follow(at+"/responses/"+status, child(operation, "responses", status))
		return d.checkBody(at, response, answer)
	}
	if strings.HasPrefix(address.Path, "/api/") && answer.Status < 400 {
		return fmt.Errorf("%s does not describe this route", openAPIFile)
	}
	return nil
}

// follow gives what a node of the OpenAPI description refers to, and where that is; or else its arguments.
func (d *descriptions) follow(at string, node map[string]any) (string, map[string]any) {
	if ref, ok := node["$ref"].(string); ok {
		return ref, child(d.openAPI, strings.Split(ref, "/")[1:]...)
	}
	return at, node
}

func (d *descriptions) checkQuery(query url.Values, pathAndOperation ...map[string]any) error {
	for _, node := range pathAndOperation {
		parameters, _ := node["parameters"].([]any)
		for _, listed := range parameters {
			if _, p := d.follow("", child(listed)); p["in"] == "query" {
				query.Del(p["name"].(string))
			}
		}
	}
	if len(query) > 0 {
		return fmt.Errorf("%s does not describe ?%s", openAPIFile, query.Encode())
	}
	return nil
}

func (d *descriptions) checkRequestBody(at string, operation map[string]any, body string) error {
	if body == "" || child(operation, "requestBody", "content", "application/json") == nil {
		return nil
	}
	return d.check(openAPIFile+at+"/requestBody"+jsonSchema, []byte(body))
}

func (d *descriptions) checkBody(at string, response map[string]any, answer Answer) error {
	kind, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	content := child(response, "content", kind)
	switch {
	case response == nil || content == nil && len(answer.Body) > 0:
		return fmt.Errorf("%s does not describe %d %s", openAPIFile, answer.Status, kind)
	case content["schema"] != nil:
		return d.check(openAPIFile+at+jsonSchema, answer.Body)
	}
	return nil
}

func child(node any, path ...string) map[string]any {
	object, _ := node.(map[string]any)
	for _, name := range path {
		object, _ = object[name].(map[string]any)
	}
	return object
}
