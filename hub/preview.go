package hub

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// previewWait is how long a page waits for its room to say what it is. A racer needs the page more than
// a chat needs the title.
const previewWait = 250 * time.Millisecond

// An invitation is what a link says of itself in a chat. Anyone may read it, and chats keep it, so it has
// no racer's name, nothing of the board, and no date.
type invitation struct {
	ownTitle           string
	title, description words.Phrase
	language           *words.Language // the room's, or nil
}

func homeInvitation() invitation {
	return invitation{title: words.Say("home.title"), description: words.Say("page.description")}
}

func plainInvitation() invitation {
	return invitation{title: words.Say("preview.race.title"), description: words.Say("preview.race.description")}
}

// invitationTo is the plain one if the room does not answer at once.
func invitationTo(ctx context.Context, found *live.Room, language *words.Language) invitation {
	ctx, cancel := context.WithTimeout(ctx, previewWait)
	defer cancel()
	asked, err := live.Read(ctx, found, func(v *live.View) invitation { return invite(v, language) })
	if err != nil {
		return plainInvitation()
	}
	return asked
}

func invite(v *live.View, language *words.Language) invitation {
	header, says := v.Header(room.Viewer{}, v.Now), plainInvitation()
	says.ownTitle, says.language = header.Settings.Title, words.Find(header.Settings.Language)
	if header.Open == nil || header.Open.LeftMs == 0 {
		return says
	}
	challenger, challenged := v.Racer(header.Race.Challenger, room.Viewer{})
	switch {
	case challenged && challenger.State == room.Solved:
		says.title, says.description = dare(header.Race, challenger, cmp.Or(says.language, language)), words.Say("preview.challenge.description")
	case header.Settings.Kind == "classroom":
		says.title, says.description = words.Say("preview.homework.title"), words.Say("preview.homework.description")
	default:
		says.title, says.description = words.Say("preview.open.title"), words.Say("preview.open.description")
	}
	return says
}

// dare rounds a time down, as the pages do.
func dare(race *room.Race, challenger room.Racer, language *words.Language) words.Phrase {
	seconds := challenger.Ms / 1000
	tenths := func(whole string) string { return fmt.Sprint(whole, language.DecimalSeparator(), challenger.Ms/100%10) }
	switch {
	case race.Rush:
		return words.Say("preview.challenge.boards", "count", challenger.Boards)
	case race.WinBy == "moves":
		return words.Say("preview.challenge.moves", "count", challenger.Moves)
	case seconds >= 60:
		return words.Say("preview.challenge.minutes", "time", tenths(fmt.Sprintf("%d:%02d", seconds/60, seconds%60)))
	}
	return words.Say("preview.challenge.seconds", "time", tenths(strconv.Itoa(seconds)))
}

func (h *Hub) preview(r *http.Request, readers *words.Language, says invitation) *frontend.Preview {
	language := cmp.Or(says.language, readers)
	return &frontend.Preview{
		Title: cmp.Or(says.ownTitle, language.Render(says.title)), Description: language.Render(says.description),
		Picture: language.Text("preview.picture"), SiteRoot: h.siteRoot(r),
	}
}
