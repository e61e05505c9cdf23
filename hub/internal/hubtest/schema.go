package hubtest

import (
	"bytes"
	"fmt"
	"mime"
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

// CheckClientFrame holds a frame to the schema.
func CheckClientFrame(frame []byte) error {
	return described().check(messagesFile+"#/$defs/clientFrame", frame)
}

// CheckServerFrame holds a frame to the schema.
func CheckServerFrame(frame []byte) error {
	return described().check(messagesFile+"#/$defs/serverFrame", frame)
}

var parameter = regexp.MustCompile(`\{\w+\}`)

// checkAnswer holds an answer to the OpenAPI description. Outside it there are only pages, and the
// refusals of routes that don't exist.
func checkAnswer(method, path string, answer Answer) error {
	d := described()
	for template, item := range child(d.openAPI, "paths") {
		operation := child(item, strings.ToLower(method))
		if operation == nil || !regexp.MustCompile("^"+parameter.ReplaceAllString(template, "[^/]+")+"$").MatchString(path) {
			continue
		}
		status := strconv.Itoa(answer.Status)
		if child(operation, "responses", status) == nil && answer.Status >= 400 {
			status = "default"
		}
		response := child(operation, "responses", status)
		at := "#/paths/" + strings.ReplaceAll(template, "/", "~1") + "/" + strings.ToLower(method) + "/responses/" + status
		if ref, ok := response["$ref"].(string); ok {
			at, response = ref, child(d.openAPI, strings.Split(ref, "/")[1:]...)
		}
		return d.checkBody(at, response, answer)
	}
	if strings.HasPrefix(path, "/api/") && answer.Status < 400 {
		return fmt.Errorf("%s does not describe this route", openAPIFile)
	}
	return nil
}

func (d *descriptions) checkBody(at string, response map[string]any, answer Answer) error {
	kind, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	content := child(response, "content", kind)
	switch {
	case response == nil || content == nil && len(answer.Body) > 0:
		return fmt.Errorf("%s does not describe %d %s", openAPIFile, answer.Status, kind)
	case content["schema"] != nil:
		return d.check(openAPIFile+at+"/content/application~1json/schema", answer.Body)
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
