package compat

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// descriptions are messages.schema.json and openapi.yaml. Package hubtest holds real traffic to them.
type descriptions struct {
	Defs  map[string]*schema `yaml:"$defs"`
	Paths map[string]struct {
		Parameters []*parameter
		Operations map[string]*operation `yaml:",inline"`
	}
	Components struct {
		Parameters map[string]*parameter
		Responses  map[string]body
		Schemas    map[string]*schema
	}

	messages   map[string]*schema    // by names such as "client hello", without their field "type"
	operations map[string]*operation // by route, with their path's parameters
}

type schema struct {
	Ref        string    `yaml:"$ref"`
	OneOf      []*schema `yaml:"oneOf"`
	Properties map[string]*schema
	Items      *schema
	Const      string
	Enum       []string
}

type operation struct {
	Parameters  []*parameter
	RequestBody body `yaml:"requestBody"`
	Responses   map[string]body
}

type parameter struct {
	Ref      string `yaml:"$ref"`
	Name, In string
	Schema   *schema
}

type body struct {
	Ref     string `yaml:"$ref"`
	Content map[string]struct{ Schema *schema }
}

func readDescriptions(t *testing.T) *descriptions {
	d := &descriptions{messages: map[string]*schema{}, operations: map[string]*operation{}}
	for _, name := range []string{"messages.schema.json", "openapi.yaml"} {
		must(t, yaml.Unmarshal(read(t, root, "docs", name), d)) // JSON is YAML too
	}
	for sender, frame := range map[string]*schema{"client": d.Defs["clientFrame"], "server": d.Defs["serverFrame"].Items} {
		for _, message := range frame.OneOf {
			kind := message.Properties["type"]
			for _, name := range append(kind.Enum, kind.Const) {
				if name != "" {
					d.messages[sender+" "+name] = message
				}
			}
			delete(message.Properties, "type")
		}
	}
	for template, item := range d.Paths {
		for method, o := range item.Operations {
			o.Parameters = slices.Concat(item.Parameters, o.Parameters)
			for i, p := range o.Parameters {
				o.Parameters[i] = cmp.Or(d.Components.Parameters[path.Base(p.Ref)], p)
			}
			d.operations[strings.ToUpper(method)+" "+template] = o
		}
	}
	return d
}

// jsonOf is nil for a body that is not JSON.
func (d *descriptions) jsonOf(b body) *schema {
	if b.Ref != "" {
		b = d.Components.Responses[path.Base(b.Ref)]
	}
	return b.Content["application/json"].Schema
}

func (d *descriptions) resolve(s *schema) *schema {
	for s != nil && s.Ref != "" {
		_, pointer, _ := strings.Cut(s.Ref, "#/")
		name, field, isField := strings.Cut(pointer, "/properties/")
		if s = d.Components.Schemas[path.Base(name)]; strings.HasPrefix(name, "$defs/") {
			s = d.Defs[path.Base(name)]
		}
		if isField {
			s = s.Properties[field]
		}
	}
	return s
}

// parts has a line of the surface for each message, parameter and field, and for each of their fixed
// values. With it comes what traffic can reach: a message's name, an *operation, a *parameter, a *schema, or nil.
func (d *descriptions) parts() map[string]any {
	parts := map[string]any{}
	var add func(line string, s *schema)
	add = func(line string, s *schema) {
		if s == nil {
			return
		}
		if strings.HasPrefix(s.Ref, "#/components/") { // which, unlike the $defs, have no lines of their own
			s = d.resolve(s)
		}
		for _, value := range s.Enum {
			parts[line+" = "+value] = nil
		}
		for name, field := range s.Properties {
			parts[line+"."+name] = field
			add(line+"."+name, field)
		}
		add(line, s.Items)
	}
	for name, message := range d.messages {
		parts["message "+name] = name
		add("message "+name, message)
	}
	for name, definition := range d.Defs {
		if name != "errorCode" {
			add("json "+name, definition)
		}
	}
	for route, o := range d.operations {
		for _, p := range o.Parameters {
			if line := "parameter " + route + " " + p.Name; p.In == "query" {
				parts[line] = p
				add(line, p.Schema)
			}
		}
		add("request "+route+" body", d.jsonOf(o.RequestBody))
		for status, response := range o.Responses {
			if strings.HasPrefix(status, "2") {
				parts["answer "+route+" "+status] = o
				add("answer "+route+" "+status, d.jsonOf(response))
			}
		}
	}
	return parts
}
