package compat

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/room"
)

func expectSame(t *testing.T, document string, described, real []string) {
	t.Helper()
	if missing := without(real, described); len(missing) > 0 {
		t.Errorf("%s lacks %q", document, missing)
	}
	if stale := without(described, real); len(stale) > 0 {
		t.Errorf("%s has %q, and the server does not", document, stale)
	}
}

func TestOpenAPIListsExactlyTheAPIRoutes(t *testing.T) {
	t.Parallel()
	var served []string
	for route, isAPI := range servedRoutes(t) {
		if isAPI {
			served = append(served, route)
		}
	}
	expectSame(t, "openapi.yaml", slices.Collect(maps.Keys(readDescriptions(t).operations)), served)
}

func TestTheSchemaListsExactlyTheErrorCodes(t *testing.T) {
	t.Parallel()
	expectSame(t, "messages.schema.json", readDescriptions(t).Defs["errorCode"].Enum, errcode.All())
}

func TestTheSchemaListsExactlyTheMessagesThatTheServerTakes(t *testing.T) {
	t.Parallel()
	taken := []string{wire.Hello, wire.Ping, wire.Follow}
	inspect(t, "room", func(node ast.Node) {
		if spec, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(spec.Type) == "Kind" && spec.Values != nil {
			m, why := wire.Parse(fmt.Appendf(nil, `{"type":%q}`, text(spec.Values[0])))
			if why == nil || why.Phrase.ID != "refusal.message.unknownType" {
				taken = append(taken, m.Type)
			}
		}
	})
	expectSame(t, "messages.schema.json", named("client", slices.Collect(maps.Keys(readDescriptions(t).messages))), taken)
}

// Traffic shows only the fields that some test fills.
func TestEveryFieldOfTheWiresTypesIsDescribed(t *testing.T) {
	t.Parallel()
	d := readDescriptions(t)
	anyMessage := func(sender string) *schema {
		all := &schema{Properties: map[string]*schema{"type": {}}}
		for name, message := range d.messages {
			if strings.HasPrefix(name, sender) {
				maps.Copy(all.Properties, message.Properties)
			}
		}
		return all
	}
	for of, s := range map[reflect.Type]*schema{
		reflect.TypeFor[wire.Message]():    anyMessage("client"),
		reflect.TypeFor[client.Event]():    anyMessage("server"),
		reflect.TypeFor[room.Settings]():   d.Defs["settingsChange"],
		reflect.TypeFor[rows.Step]():       d.Defs["hint"],
		reflect.TypeFor[room.Error]():      d.Components.Schemas["refusal"],
		reflect.TypeFor[room.Record]():     d.Components.Schemas["record"],
		reflect.TypeFor[[]room.Standing](): d.Components.Schemas["standings"],
		reflect.TypeFor[classlist.Table](): d.Components.Schemas["fileTable"],
	} {
		d.expectFields(t, of, s)
	}
}

func (d *descriptions) expectFields(t *testing.T, of reflect.Type, s *schema) {
	switch s = cmp.Or(d.resolve(s), &schema{}); of.Kind() {
	case reflect.Pointer:
		d.expectFields(t, of.Elem(), s)
	case reflect.Slice:
		d.expectFields(t, of.Elem(), s.Items)
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(of) {
			switch name := jsonName(field.Tag); {
			case name == "" || name == "-":
			case s.Properties[name] == nil:
				t.Errorf("%s of %v is not described", name, of)
			default:
				d.expectFields(t, field.Type, s.Properties[name])
			}
		}
	}
}

func jsonName(tag reflect.StructTag) string {
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	return name
}

func TestTheManualNamesEveryRouteMessageAndErrorCode(t *testing.T) {
	t.Parallel()
	var names []string
	for route := range servedRoutes(t) {
		names = append(names, strings.TrimSuffix(strings.Fields(route)[1], "{$}"))
	}
	for message := range readDescriptions(t).messages {
		names = append(names, strings.Fields(message)[1])
	}
	pages := inCode(string(read(t, root, "docs", "api.md")) + string(read(t, root, "docs", "protocol.md")))
	if missing := without(append(names, errcode.All()...), regexp.MustCompile(`[\w/{}.-]+`).FindAllString(pages, -1)); len(missing) > 0 {
		t.Errorf("api.md and protocol.md lack %q", missing)
	}
}

func TestTheOperatorsPageNamesEveryFlagOfServeAndEveryMetric(t *testing.T) {
	t.Parallel()
	page := string(read(t, root, "docs", "operating.md"))
	flags := without(named("flag serve", commandSurface(t)), []string{"--help", "-h"})
	if missing := without(flags, regexp.MustCompile(`--[\w-]+`).FindAllString(inCode(page), -1)); len(missing) > 0 {
		t.Errorf("operating.md lacks %q", missing)
	}
	metrics := named("metric", metricSurface(t))
	if missing := without(metrics, regexp.MustCompile(`sliderace_\w+`).FindAllString(page, -1)); len(missing) > 0 {
		t.Errorf("operating.md lacks %q", missing)
	}
}

// inCode keeps what a page has in backticks within a line.
func inCode(page string) string {
	return strings.Join(regexp.MustCompile("`[^`\n]+`").FindAllString(page, -1), " ")
}

// named gives the next word of each line of a surface that begins with the given ones.
func named(kind string, surface []string) (names []string) {
	for _, line := range surface {
		if rest, ok := strings.CutPrefix(line, kind+" "); ok {
			names = append(names, strings.TrimSuffix(strings.Fields(rest)[0], "="))
		}
	}
	return names
}
