package frontend

import (
	"bytes"
	"path"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

// shrink takes the comments and spaces out of a script or a style sheet. Names stay, so that an error
// in a browser's console can still be traced. It returns any other file as it is.
func shrink(name string, source []byte) ([]byte, error) {
	var minifier minify.Minifier
	switch path.Ext(name) {
	case ".js":
		// The version limits only the syntax that the minifier brings in, which browser-check.js could not bear.
		minifier = &js.Minifier{KeepVarNames: true, Version: 5}
	case ".css":
		minifier = &css.Minifier{}
	default:
		return source, nil
	}
	var small bytes.Buffer
	// The minifiers write over their input.
	if err := minifier.Minify(minify.New(), &small, bytes.NewReader(bytes.Clone(source)), nil); err != nil {
		return source, err
	}
	return small.Bytes(), nil
}
