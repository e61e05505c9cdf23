package hubtest

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// expectRefusal wants no error if cause is empty.
func expectRefusal(t *testing.T, traffic any, err error, cause string) {
	t.Helper()
	if (err == nil) != (cause == "") || !strings.Contains(fmt.Sprint(err), cause) {
		t.Errorf("%v: got %v, want %q", traffic, err, cause)
	}
}

func TestAFrameThatIsNotDescribedFailsTheCheck(t *testing.T) {
	const racers = `[{"type":"racers","racerCount":1,"racers":[{"id":1,"name":"Ada","moves":0,%s}]}]`
	for frame, cause := range map[string]string{
		fmt.Sprintf(racers, `"state":"waiting"`):         "",
		fmt.Sprintf(racers, `"state":"waiting","hat":1`): "'hat' not allowed",
		fmt.Sprintf(racers, `"state":"asleep"`):          "/0/racers/0/state",
		`[{"type":"dance"}]`:                             "/0/type",
	} {
		expectRefusal(t, frame, checkServerFrame([]byte(frame)), cause)
	}
	for frame, cause := range map[string]string{`{"type":"leave"}`: "", `{"type":"leave","hat":1}`: "'hat' not allowed", `{"type":"dance"}`: "/type"} {
		expectRefusal(t, frame, checkClientFrame([]byte(frame)), cause)
	}
}

func TestAnExchangeThatIsNotDescribedFailsTheCheck(t *testing.T) {
	const made = `{"code":"a","hostToken":"b","url":"c"}`
	for _, c := range []struct {
		path, body    string
		status        int
		answer, cause string
	}{
		{"/api/rooms?lang=es", `{"width":3}`, 201, made, ""},
		{"/api/hats", "", 201, made, "this route"},
		{"/api/rooms?hat=1", "", 201, made, "?hat=1"},
		{"/api/rooms", `{"hat":1}`, 201, made, "'hat' not allowed"},
		{"/api/rooms", "", 200, made, "describe 200"},
		{"/api/rooms", "", 201, `{"hat":1,` + made[1:], "'hat' not allowed"},
		{"/api/rooms", `{"hat":1}`, 400, `{"code":"bad_settings","message":"No."}`, ""},
		{"/api/rooms", "", 400, `{"code":"bad_hat","message":"No."}`, "/code"},
	} {
		address, _ := url.Parse(c.path)
		answer := Answer{Status: c.status, Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(c.answer)}
		expectRefusal(t, c, checkExchange(http.MethodPost, address, c.body, answer), c.cause)
	}
}
