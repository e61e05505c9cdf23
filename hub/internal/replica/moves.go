package replica

import (
	"bytes"
	"strconv"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// encodeMoves gives the bytes that encodeAnyBatch would, several times faster, for a batch that holds
// only moves. Nearly every batch does. For any other it gives nil.
func encodeMoves(b *batch) []byte {
	if len(b.Entries) == 0 || !isPlain(b.Writer) {
		return nil
	}
	data := appendNumber(make([]byte, 0, 512), `{"v":`, stored.Version)
	data = append(append(data, `,"w":"`...), b.Writer...)
	data = append(strconv.AppendUint(append(data, `","n":`...), b.N, 10), `,"e":`...)
	separator := byte('[')
	for i := range b.Entries {
		e := &b.Entries[i]
		if e.Kind != room.Move || e.Details != nil || e.Conn == 0 || e.Letters == "" || !isPlain(e.Letters) {
			return nil
		}
		data, separator = append(data, separator), ','
		data = strconv.AppendInt(append(data, `{"k":"move","t":`...), e.At, 10)
		data = strconv.AppendUint(append(data, `,"c":`...), e.Conn, 10)
		data = appendUnlessZero(appendUnlessZero(data, `,"r":`, e.Round), `,"n":`, e.N)
		data = append(append(append(data, `,"m":"`...), e.Letters...), '"')
		if len(e.Times) > 0 {
			data = appendNumber(data, `,"at":[`, e.Times[0])
			for _, at := range e.Times[1:] {
				data = appendNumber(data, ",", at)
			}
			data = append(data, ']')
		}
		data = append(appendUnlessZero(data, `,"rtt":`, e.RTT), '}')
	}
	return bytes.Clone(append(data, "]}"...))
}

func appendNumber(data []byte, before string, n int) []byte {
	return strconv.AppendInt(append(data, before...), int64(n), 10)
}

func appendUnlessZero(data []byte, before string, n int) []byte {
	if n == 0 {
		return data
	}
	return appendNumber(data, before, n)
}

// isPlain holds for text that JSON needs no escapes for.
func isPlain(text string) bool {
	for _, c := range []byte(text) {
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && (c < '0' || c > '9') && c != '-' && c != '_' {
			return false
		}
	}
	return true
}
