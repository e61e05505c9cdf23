// Package frontend holds the pages of sliderace: HTML templates, and the scripts and styles that
// they load. All of it is embedded, and none of it needs a build step.
//
// A page named NAME is templates/NAME.html, which defines "title" and "body". If they exist, it
// loads static/css/NAME.css and static/js/NAME/main.js. Pages use no inline script or style, so they
// work under the Content-Security-Policy "default-src 'self'". Templates and scripts hold only the ids
// of their texts. Scripts and styles lose their comments and spaces as they are served.
package frontend

import (
	"bytes"
	"compress/gzip"
	"embed"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

//go:embed templates static
var files embed.FS

// A gzip writer holds most of a megabyte, and a whole class loads a page at once.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data) // Writes to a buffer cannot fail.
	_ = w.Close()
	return packed.Bytes()
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, parameter, _ := strings.Cut(offer, ";")
		if strings.EqualFold(strings.TrimSpace(coding), "gzip") {
			weight, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64)
			return err != nil || weight > 0
		}
	}
	return false
}
