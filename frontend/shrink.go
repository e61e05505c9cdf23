package frontend

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// Scripts and styles are served without their comments and spaces. A bundle also loses its names,
// which are a tenth of a room's first load.

// oldestBrowsers are those of docs/browsers.md.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineSafari, Version: "15.4"}, {Name: esbuild.EngineFirefox, Version: "121"}, {Name: esbuild.EngineChrome, Version: "108"},
}

var styleImport = regexp.MustCompile(`(?m)^@import "([\w-]+\.css)";$`)

// withImports puts the sheets that a style sheet imports in their places. That spares a request for
// each, and they compress better together.
func withImports(sheet []byte) []byte {
	return styleImport.ReplaceAllFunc(sheet, func(rule []byte) []byte {
		imported, err := files.ReadFile("static/css/" + string(styleImport.FindSubmatch(rule)[1]))
		if err != nil {
			return rule // which fails a test
		}
		return withImports(imported)
	})
}

// shrink returns any file but a script or a style sheet as it is.
func shrink(name string, source []byte) ([]byte, error) {
	loader, known := map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS}[path.Ext(name)]
	if !known {
		return source, nil
	}
	if loader == esbuild.LoaderCSS {
		source = withImports(source)
	}
	// The syntax stays as it is written, which browser-check.js needs.
	result := esbuild.Transform(string(source), esbuild.TransformOptions{Loader: loader, MinifyWhitespace: true, Charset: esbuild.CharsetUTF8})
	if len(result.Errors) > 0 {
		return source, failure(result.Errors)
	}
	return result.Code, nil
}

// A bundle is a page's main module and all that it imports, as one script. That is two thirds of their
// size as files, and spares a slow network some eighty requests.
type bundle struct {
	script  []byte
	modules []string
}

// bundlePath is where, below static/, a page's bundle is served.
func bundlePath(page string) string { return "js/" + page + ".js" }

func newBundle(page string) (bundle, error) {
	var mu sync.Mutex
	var modules []string
	embedded := esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "static"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			source, err := files.ReadFile("static/" + args.Path)
			mu.Lock()
			defer mu.Unlock()
			modules = append(modules, args.Path)
			return esbuild.OnLoadResult{Contents: new(string(source))}, err
		})
	}}
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"js/" + page + "/main.js"}, Plugins: []esbuild.Plugin{embedded}, Bundle: true, Format: esbuild.FormatESModule,
		Engines: oldestBrowsers, MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true, Charset: esbuild.CharsetUTF8,
	})
	if len(result.Errors) > 0 {
		return bundle{}, failure(result.Errors)
	}
	return bundle{result.OutputFiles[0].Contents, modules}, nil
}

func failure(messages []esbuild.Message) error {
	return errors.New(strings.Join(esbuild.FormatMessages(messages, esbuild.FormatMessagesOptions{}), ""))
}
