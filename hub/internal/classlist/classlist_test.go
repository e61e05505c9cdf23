package classlist_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/room"
)

var class = []string{"Ada Lovelace", "José Núñez", "Zoë O'Neil"}

// Each of these holds exactly class.
var sameClass = map[string]string{
	"lines":             "Ada Lovelace\nJosé Núñez\nZoë O'Neil",
	"untidy lines":      "\n  Ada   Lovelace \n\n\tJosé\u00a0Núñez\nZoe\u0308 O'Neil\n\n",
	"numbered":          "Mrs Brown\n1. Ada Lovelace\n2) José Núñez\n3 Zoë O'Neil\n4.\n",
	"numbered by Word":  "1.\tAda Lovelace\n2.\tJosé Núñez\n3.\tZoë O'Neil\n",
	"bullets":           "• Ada Lovelace\n- José Núñez\n* Zoë O'Neil\n",
	"title, no header":  "Class 5B\nAda Lovelace\nJosé Núñez\nZoë O'Neil\nTotal: 3\n",
	"fenced":            "```csv\nName\nAda Lovelace\nJosé Núñez\nZoë O'Neil\n```\n",
	"one line":          "Ada Lovelace, José Núñez, Zoë O'Neil",
	"trailing commas":   "Ada Lovelace,\nJosé Núñez,\nZoë O'Neil\n",
	"mail recipients":   "Ada Lovelace <a@example.org>; José Núñez <j@example.org>; Zoë O'Neil <z@example.org>",
	"last, first":       "Lovelace, Ada\nNúñez, José\nO'Neil, Zoë\n",
	"headed last first": "Name\nLovelace, Ada\n\"Núñez, José\"\nO'Neil, Zoë\n",
	"no header":         "17,Ada Lovelace,5B,a@example.org,Student\n18,José Núñez,5B,j@example.org,Student\n19,Zoë O'Neil,5B,,Student\n",
	"only roles":        "Ada Lovelace;Student\nJosé Núñez;Student\nZoë O'Neil;Student\n",
	"sep line":          "sep=;\nLAST NAME;first_name\nLovelace;Ada\n;\nNúñez;José\nO'Neil;Zoë\n",
	"titles":            "Students,,\nTeacher:,Mr Hill,\n,,\nNo.,Pupil's name,Parent name\n1,Ada Lovelace,Anne\n2,José Núñez,Eva\n3,Zoë O'Neil,Tom\n",
	"pages":             "Name,Class\nAda Lovelace,5\nPage 1 of 2\nName,Class\nJosé Núñez,5\nZoë O'Neil,5\n3 students\n",
	"numbers as pupils": "Student,Name\n101,Ada Lovelace\n102,José Núñez\n103,Zoë O'Neil\n",
	"whole and half":    "Name,First name\nAda Lovelace,Ada\nJosé Núñez,José\nZoë O'Neil,Zoë\n",
	"totals":            "Name,Quiz\nAda Lovelace,1\nJosé Núñez,2\nZoë O'Neil,3\nAverage,2\nMax,3\nMin,1\n",
	"note in quotes":    "Name,Notes\nAda Lovelace,\"two\nlines\"\nJosé Núñez,\nZoë O'Neil,\n",
	"Google Classroom": "Last Name,First Name,Email Address,Essay\nDate,,,3 Mar\nPoints,,,100\nClass average,,,80\n" +
		"Lovelace,Ada,a@example.org,90\nNúñez,José,j@example.org,\nO'Neil,Zoë,z@example.org,70\n",
	"Canvas": "Student,ID,SIS User ID,Section,Quiz (12)\n,,,,Manual Posting\n    Points Possible,,,,10.00\n" +
		"\"Lovelace, Ada\",1,s1,5B,9\n\"Núñez, José\",2,s2,5B,8\n\"O'Neil, Zoë\",3,s3,5B,\n\"Student, Test\",4,,5B,\n",
	"Moodle": "\"First name\",Surname,\"ID number\",\"Email address\",Grade/10.00\nAda,Lovelace,,a@example.org,9\n" +
		"José,Núñez,,j@example.org,-\nZoë,O'Neil,,z@example.org,7\n,\"Overall average\",,,8\n",
	"Blackboard": "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: 10] |12\"\n\"Lovelace\"\t\"Ada\"\t\"al\"\t\"\"\n" +
		"\"Hill_PreviewUser\"\t\"Jo\"\t\"jh_previewuser\"\t\"\"\n\"Núñez\"\t\"José\"\t\"jn\"\t\"\"\n\"O'Neil\"\t\"Zoë\"\t\"zo\"\t\"\"\n",
	"Teams": "1. Summary\nMeeting title\tMaths\nStart time\t3/2/26, 9:00\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n" +
		"Jo Hill\t3/2/26, 9:00\th@example.org\tOrganizer\nAda Lovelace\t3/2/26, 9:01\ta@example.org\tAttendee\n" +
		"José Núñez (Guest)\t3/2/26, 9:01\t\tAttendee\nZoë O'Neil\t3/2/26, 9:02\tz@example.org\tPresenter\n\n" +
		"3. In-Meeting Activities\nName\tJoin Time\tEmail\tRole\nAda Lovelace\t3/2/26, 9:01\ta@example.org\tAttendee\n",
	"Classroom, German": "Nachname,Vorname,E-Mail-Adresse,Diktat\nDatum,,,04.05.2026\nPunkte,,,20\n" +
		"Lovelace,Ada,a@example.org,19\nNúñez,José,j@example.org,\nO'Neil,Zoë,z@example.org,7\n",
	"Google Admin": "First Name [Required],Last Name [Required],Org Unit Path [Required]\nAda,Lovelace,/5\nJosé,Núñez,/5\nZoë,O'Neil,/5\n",
	"OneRoster": "sourcedId,role,username,givenName,familyName\np1,student,al,Ada,Lovelace\np2,guardian,eb,Eva,Byron\n" +
		"p3,student,jn,José,Núñez\np4,aide,th,Tom,Hill\np5,student,zo,Zoë,O'Neil\np6,administrator,jh,Jo,Hill\n",
	"PowerSchool":     "Student_Number\tLastFirst\n7\tLovelace, Ada\n8\tNúñez, José\n9\tO'Neil, Zoë\n",
	"WebUntis":        "name\tlongName\tforeName\nLovelaAda\tLovelace\tAda\nNúñezJos\tNúñez\tJosé\nONeilZoë\tO'Neil\tZoë\n",
	"Portuguese":      "Nº;Nome do aluno;Turma\n1;Ada Lovelace;6C\n2;José Núñez;6C\n3;Zoë O'Neil;6C\n",
	"two headers":     "Details,Values\nName,Mark\nAda Lovelace,1\nJosé Núñez,2\nZoë O'Neil,3\n",
	"Turkish":         "Ad;Soyad\nAda;Lovelace\nJosé;Núñez\nZoë;O'Neil\n",
	"German":          "Klassenliste 5b\nNr.;Name;Vorname;Note\n1;Lovelace;Ada;1,3\n2;Núñez;José;2,0\n3;O'Neil;Zoë;1,7\n;Durchschnitt;;1,7\n",
	"German, one":     "Nachname, Vorname;Klasse\nLovelace, Ada;5b\nNúñez, José;5b\nO'Neil, Zoë;5b\n",
	"French":          "NOM;PRÉNOM;Classe\nLovelace;Ada;6A\nNúñez;José;6A\nO'Neil;Zoë;6A\nMoyenne de la classe;;\n",
	"French, pupil's": "Nom de l'élève;Prénom de l'élève\nLovelace;Ada\nNúñez;José\nO'Neil;Zoë\n",
	"Spanish":         "Apellido(s),Nombre\nLovelace,Ada\nNúñez,José\nO'Neil,Zoë\n",
	"Spanish, one":    "Alumno/a;Curso\nLovelace, Ada;1\nNúñez, José;1\nO'Neil, Zoë;1\n",
}

func encode(t testing.TB, as encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func wantNames(t *testing.T, data string, want ...string) {
	t.Helper()
	if got, _, err := classlist.Read([]byte(data), classlist.Choices{}); err != nil || !slices.Equal(got, want) {
		t.Errorf("%.300q\n got %q, %v\nwant %q", data, got, err, want)
	}
}

func wantRefusal(t *testing.T, data, cause string, tooBig bool) {
	t.Helper()
	names, _, err := classlist.Read([]byte(data), classlist.Choices{})
	if err == nil || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(cause)) || errors.Is(err, classlist.ErrTooBig) != tooBig {
		t.Errorf("%.80q\n got %q, %v\nwant an error with %q", data, names, err, cause)
	}
}

func TestEveryShapeAndEncodingGivesTheSameNames(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, charmap.Macintosh,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for shape, text := range sameClass {
		t.Run(shape, func(t *testing.T) {
			wantNames(t, text, class...)
			composed := strings.ReplaceAll(text, "e\u0308", "ë")
			for i, as := range encodings {
				lineEnd := []string{"\r\n", "\r", "\n"}[i%3]
				wantNames(t, encode(t, as, strings.ReplaceAll(composed, "\n", lineEnd)), class...)
			}
		})
	}
}

func TestUnusualNamesAreNeitherLostNorChanged(t *testing.T) {
	for _, names := range [][]string{
		{"Ada"},
		{"Nam E", "Bob Register", "Anna List"},
		{"Max", "Min", "Page", "Mark", "Adi", "Nomi", "Media", "50 Cent", "Ana", "Anna"},
		{"Student 1", "Student 2", "Student A"},
		{`"Ace" Smith`, "Bob", `Robert "Bo" Lee`},
		{"Martin King, Jr.", "Ada"},
		{"李明", "Дмитрий", "علی\u200cرضا"},
		{"Ada", "=1+1", "<b>Bob</b>", "@Cy", "+Di", "-Ed", "=SUM(A1,A2)"},
	} {
		wantNames(t, strings.Join(names, "\n"), names...)
		wantNames(t, "Name\n"+strings.Join(names, "\n"), names...)
	}
}

func TestChineseAndArabicLists(t *testing.T) {
	for _, text := range []string{
		"李明、王小红、张伟", "李明，王小红，张伟", "名字\n李明\n王小红\n张伟", "姓,名\n李,明\n王,小红\n张,伟",
		"序号,学生姓名,性别\n1,李明,男\n2,王小红,女\n3,张伟,男", "备注,姓名\n很好，加油,李明\n好，再来,王小红\n,张伟",
	} {
		wantNames(t, text, "李明", "王小红", "张伟")
	}
	for _, text := range []string{
		"ليلى حسن، عمر سعيد، نور خالد", "اسم الطالب\nليلى حسن\nعمر سعيد\nنور خالد",
		"الرقم,اسم الطالبة,الصف\n١,ليلى حسن,الرابع\n٢,عمر سعيد,الرابع\n٣,نور خالد,الرابع",
		"اسم العائلة;الاسم الأول\nحسن;ليلى\nسعيد;عمر\nخالد;نور", "١. ليلى حسن\n٢. عمر سعيد\n٣. نور خالد",
	} {
		wantNames(t, text, "ليلى حسن", "عمر سعيد", "نور خالد")
	}
	wantNames(t, "1、李明\n2、王小红\n3、张伟", "李明", "王小红", "张伟")
	wantNames(t, "姓,名\n山田,太郎\n佐藤,さくら", "山田太郎", "佐藤さくら")
	wantNames(t, "名字,名前\n山田,太郎\n佐藤,花子\n鈴木,一郎", "太郎", "花子", "一郎")
	wantNames(t, "姓氏,名字\n李,明\n王,小红", "李明", "王小红")
	wantNames(t, "حسن، ليلى\nسعيد، عمر\nخالد، نور", "حسن، ليلى", "سعيد، عمر", "خالد، نور")
}

func TestPartsOfANameComeInSpokenOrder(t *testing.T) {
	wantNames(t, "Primer apellido;Segundo apellido;Nombre\nGarcía;López;Ana María\nRuiz;;Leo", "Ana María García López", "Leo Ruiz")
	wantNames(t, "Achternaam;Tussenvoegsel;Voornaam\nBerg;van den;Eva\nSmit;;Tim", "Eva van den Berg", "Tim Smit")
	wantNames(t, "King, Jr., Martin\nLee, Bo, III", "Martin King Jr.", "Bo Lee III")
	wantNames(t, "First,Last\nSukarno,\nAda,Lovelace", "Sukarno", "Ada Lovelace")
}

func TestAWordAloneLeavesNobodyOut(t *testing.T) {
	wantNames(t, "Child, Anna\nBell, Tom\nChild, Mark\nLast, Jo", "Anna Child", "Tom Bell", "Mark Child", "Jo Last")
	wantNames(t, "Surname,First name,Mark\nChild,Anna,1\nPage,Sum,2\nMean,Max,3", "Anna Child", "Sum Page", "Max Mean")
	wantNames(t, "Name,Mark\nAda,1\nPage 1 of 2\nMax,2\nMin,3\nAverage,2", "Ada", "Max", "Min")
	wantNames(t, "Room Sokha\nKlasse Berg\nAda Lovelace", "Room Sokha", "Klasse Berg", "Ada Lovelace")
	wantNames(t, "Sam Lee\nAda\nSam Lee", "Sam Lee", "Ada", "Sam Lee")
}

func TestAFewLettersTellTheEncoding(t *testing.T) {
	wantNames(t, encode(t, charmap.Windows1251, "Иван Петров\nОльга Смирнова"), "Иван Петров", "Ольга Смирнова")
	for _, name := range []string{"Müller", "Renée", "Łukasz", "Ada 🙂"} {
		wantNames(t, "Alan Turing\n"+name, "Alan Turing", name)
	}
}

func TestWhatIsUnsureIsRefusedUntilChosen(t *testing.T) {
	type choices = classlist.Choices
	for _, c := range []struct {
		data, cause string
		chosen      choices
		want        string
	}{
		{"Ada\nada", "twice, in rows 1 and 2", choices{Keep: []int{2}}, "Ada|ada"},
		{"Name,Email\nAda,a@example.org\nAda,a@example.org", "twice", choices{Skip: []int{3}}, "Ada"},
		{"Name,Quiz\nAda,1\nAda,2\nAda,3\nBo,1\nBo,2\nBo,3", "twice", choices{Skip: []int{3, 4, 6, 7}}, "Ada|Bo"},
		{"Child,Anna\nBell,Tom", "no telling", choices{Columns: []int{1, 0}, Keep: []int{1}}, "Anna Child|Tom Bell"},
		{"Vardas;Pavardė\nAda;Bell\nBo;Lee", "no telling", choices{Columns: []int{0, 1}, Skip: []int{1}}, "Ada Bell|Bo Lee"},
		{"Surname;Vardas\nBell;Ada\nLee;Bo", "no telling", choices{Columns: []int{1, 0}}, "Ada Bell|Bo Lee"},
		{"Oppilas\nAda Bell\nBo Lee\nCy Ng", `row 1, "Oppilas", may be a header`, choices{Skip: []int{1}}, "Ada Bell|Bo Lee|Cy Ng"},
		{"Oppilas;Talo\nAda;Red\nBo;Red\nCy;Red\nDi;Red", "row 1", choices{Skip: []int{1}}, "Ada|Bo|Cy|Di"},
		{"Trieda 5A\nAda\nBo", "row 1", choices{Skip: []int{1}}, "Ada|Bo"},
		{"Maths set\n\nAda Bell\nBo Lee\nCy Ng", "row 1", choices{Skip: []int{1}}, "Ada Bell|Bo Lee|Cy Ng"},
		{"Maths set,\n,\nBell, Ada\nLee, Bo\nNg, Cy", "row 1", choices{Skip: []int{1}}, "Ada Bell|Bo Lee|Cy Ng"},
		{"Adi S\nBo L", "row 1", choices{Keep: []int{1}}, "Adi S|Bo L"},
		{"Ada\nName\nZoe", "row 1", choices{Keep: []int{1}}, "Ada|Zoe"},
		{"Ada\nAverage\nBo", "row 2", choices{Keep: []int{2}}, "Ada|Average|Bo"},
		{"Surname,First name,Email\nTermin,,\nBell,Ada,a@example.org", "row 2", choices{Skip: []int{2}}, "Ada Bell"},
		{"No,Name,Mark\n1,Ada,2\n2,Bo,3\n,Yhteensä,5", "row 4", choices{Skip: []int{4}}, "Ada|Bo"},
		{"No,Name,Mark\n1,Ada,2\n2,,3\n3,Bo,5", "row 3", choices{Skip: []int{3}}, "Ada|Bo"},
		{"Name,Role\nJo,Coach\nAda,Student\nBo,Student\nDi,Coach", "another role", choices{Skip: []int{2, 5}}, "Ada|Bo"},
		{encode(t, charmap.Windows1250, "Michał Bąk\nŻaneta Król\n"), "choose its alphabet", choices{Charset: "windows-1250"}, "Michał Bąk|Żaneta Król"},
		{encode(t, charmap.Macintosh, "Müller\nAda\n"), "choose its alphabet", choices{Charset: "macintosh"}, "Müller|Ada"},
	} {
		wantRefusal(t, c.data, c.cause, false)
		if names, _, err := classlist.Read([]byte(c.data), c.chosen); err != nil || strings.Join(names, "|") != c.want {
			t.Errorf("%q with %v\n got %q, %v\nwant %s", c.data, c.chosen, names, err, c.want)
		}
	}
}

func TestALongTableIsCutButShowsWhatIsUnsure(t *testing.T) {
	var text strings.Builder
	text.WriteString("Name" + strings.Repeat(",Remark", 40) + "\n")
	for n := range uint64(900) {
		text.WriteString(room.FriendlyName(n) + strings.Repeat(",a few words", 40) + "\n")
	}
	text.WriteString("#REF!" + strings.Repeat(",a few words", 40))
	_, table, _ := classlist.Read([]byte(text.String()), classlist.Choices{})
	shown, err := json.Marshal(table)
	must(t, err)
	if last := table.Rows[len(table.Rows)-1]; len(shown) > 128<<10 || len(table.Rows)+table.MoreRows != 902 || last.Unsure != "badName" {
		t.Errorf("%d bytes, %d+%d rows, the last %+v", len(shown), len(table.Rows), table.MoreRows, last)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for data, cause := range map[string]string{
		"":                                       "no names",
		"Name,Class\n":                           "no names",
		"1,2\n3,4\n":                             "no names",
		"a@example.org\nb@example.org":           "no names",
		"Ada\n\nBob\nADA":                        `"ADA" is on the list twice, in rows 1 and 4`,
		"Ada,Lovelace\nAlan,Turing":              `column A ("Ada") or B ("Lovelace")`,
		"Name,Name\nAda,Bob\nCy,Di":              "no telling",
		"Fruit,Price\nApple,3\nPear,4":           "row 1 looks like a header",
		"ID,Email,Teacher\n1,a@example.org,Hill": "row 1 looks like a header",
		"Name\nAda\n#REF!\nBob":                  `row 3, "#REF!": that is not a name`,
		"Ada\nJos\ufffd":                         "a letter was lost",
		"Ada\n" + strings.Repeat("long ", 20):    "too long",
		"José\nZo\xeb O\x92Neil":                 "CSV UTF-8",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":       ".xls",
		"%PDF-1.7\nAda":                          "a PDF",
		"\x89PNG\r\n":                            "a picture",
		"\x7fELF\x02\x01\x01\x00\x00\x00\x03":    "not text",
		"<!DOCTYPE html>\n<p>Sign in":            "a web page",
		"[\n\"Ada\",\n\"Bob\"\n]":                "JSON",
		"PK\x03\x04 cut short":                   "damaged",
	} {
		wantRefusal(t, data, cause, false)
	}
}

func TestLimits(t *testing.T) {
	var names []string
	for n := range uint64(5001) {
		names = append(names, room.FriendlyName(n))
	}
	wantNames(t, strings.Join(names[:1000], "\n"), names[:1000]...)
	wantRefusal(t, strings.Join(names[:1001], "\n"), "more than 1000 names", false)
	wantRefusal(t, strings.Join(names, "\n"), "more than 5000 rows", false)
	wantRefusal(t, strings.Repeat("a", classlist.MaxBytes+1), "over 2 MB", true)
}

func FuzzParse(f *testing.F) {
	for _, text := range sameClass {
		f.Add([]byte(text))
	}
	f.Add([]byte(encode(f, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), sameClass["Teams"])))
	f.Add([]byte(workbook(f, sheet{name: "5B", text: "Name|Ada|Bob"})))
	f.Fuzz(func(t *testing.T, data []byte) {
		names, _, err := classlist.Read(data, classlist.Choices{})
		if (err == nil) != (len(names) > 0) || len(names) > 1000 {
			t.Fatalf("%d names and error %v", len(names), err)
		}
		if message := fmt.Sprint(err); strings.ContainsAny(message, "\n\x1b\u202e") || len(message) > 2000 {
			t.Errorf("the error is not fit to show: %q", message)
		}
		for _, name := range names {
			if tidy, _ := room.TidyName(name); tidy != name {
				t.Errorf("%q is untidy", name)
			}
		}
	})
}
