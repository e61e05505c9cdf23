package compat

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A schema is a node of messages.schema.json. The hub's tests hold real traffic to that file, and the
// conversations hold the hub to every type of message in it.
type schema struct {
	Defs       map[string]*schema `json:"$defs"`
	Properties map[string]*schema
	OneOf      []*schema
	Items      *schema
	Const      string
	Enum       []string
}

func definitions(t *testing.T) map[string]*schema {
	var document schema
	must(t, json.Unmarshal(read(t, root, "docs", "messages.schema.json"), &document))
	return document.Defs
}

// describedMessages has names such as "client hello" and "server welcome".
func describedMessages(t *testing.T) map[string]*schema {
	defs, messages := definitions(t), map[string]*schema{}
	for sender, frame := range map[string]*schema{"client": defs["clientFrame"], "server": defs["serverFrame"].Items} {
		for _, message := range frame.OneOf {
			kind := message.Properties["type"]
			for _, name := range append(kind.Enum, kind.Const) {
				if name != "" {
					messages[sender+" "+name] = message
				}
			}
			delete(message.Properties, "type")
		}
	}
	return messages
}

// parts lists the fields within a schema, and their values where those are fixed.
func (s *schema) parts(path string) (parts []string) {
	for _, value := range s.Enum {
		parts = append(parts, fmt.Sprintf("%s = %s", path, value))
	}
	for name, field := range s.Properties {
		parts = append(append(parts, path+"."+name), field.parts(path+"."+name)...)
	}
	if s.Items != nil {
		parts = append(parts, s.Items.parts(path)...)
	}
	return parts
}

func messageSurface(t *testing.T) (surface []string) {
	for name, message := range describedMessages(t) {
		surface = append(append(surface, "message "+name), message.parts("message "+name)...)
	}
	for name, definition := range definitions(t) {
		if name != "errorCode" {
			surface = append(surface, definition.parts("json "+name)...)
		}
	}
	return surface
}

func errorSurface(*testing.T) (surface []string) {
	for _, code := range errcode.All() {
		surface = append(surface, "error "+code)
	}
	return surface
}
