package frontend

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sliderace/sliderace/internal/words"
)

// The system's own table is not asked: on Windows it can call a script text/plain, and browsers
// then refuse it as a module.
var mediaTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

type asset struct {
	plain, packed []byte
	hash          string
}

// assets maps a path below static/ to its content, which is shrunk and compressed when first asked for.
var assets = sync.OnceValue(func() map[string]func() asset {
	found := map[string]func() asset{}
	_ = fs.WalkDir(files, "static", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[strings.TrimPrefix(name, "static/")] = sync.OnceValue(func() asset { return loadAsset(name) })
		}
		return err
	})
	for _, page := range pageNames() {
		script := sync.OnceValue(func() asset {
			whole, _ := newBundle(page) // One that cannot be made is empty, and fails a test.
			return newAsset(whole.script)
		})
		found[bundlePath(page)] = script
		for _, language := range words.All() {
			found[cataloguePath(page, language)] = sync.OnceValue(func() asset { return newAsset(catalogueScript(page, script().plain, language)) })
		}
	}
	return found
})

func loadAsset(name string) asset {
	data, _ := files.ReadFile(name) // The name came from the same embedded files.
	data, _ = shrink(name, data)    // A file that cannot be parsed is served whole, and fails a test.
	return newAsset(data)
}

func newAsset(data []byte) asset {
	sum := sha256.Sum256(data)
	return asset{plain: data, packed: compress(data), hash: fmt.Sprintf("%x", sum[:10])}
}

// Assets serves the pages' scripts, texts, styles and pictures. Mount it at static/ below the site's
// root, with that prefix stripped. Browsers check each file's ETag on every load, so an upgrade shows at once.
func Assets() http.Handler {
	return http.HandlerFunc(serveAsset)
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	load, ok := assets()[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	file, header := load(), w.Header()
	isPicture := path.Ext(name) == ".png"
	body, tag := file.plain, file.hash
	if acceptsGzip(r) && r.Header.Get("Range") == "" && !isPicture {
		body, tag = file.packed, tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	if mediaType, ok := mediaTypes[path.Ext(name)]; ok {
		header.Set("Content-Type", mediaType)
	}
	if isPicture { // a chat in a browser may load a link's preview from its own page
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	}
	header.Set("ETag", strconv.Quote(tag))
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}
