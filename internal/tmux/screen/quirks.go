package screen

import "cmp"

// Quirks are the ways in which one version of tmux differs from 3.6a, which is
// the zero value.
type Quirks struct {
	version string // as the terminal reports it

	// Text.
	tabsOnlyMove       bool      // a tab leaves no cell behind
	dropsBrokenUTF8    bool      // and draws no U+FFFD
	dropsUnassigned    bool      // code points that the C library does not know
	libcWidths         bool      // no table of wide emoji
	shortClusters      bool      // a cell holds 21 bytes, not 32
	combining          combining // which characters join the previous cell
	padsPastWidened    bool      // a widened cell's padding lands one column late
	weightlessPadding  bool      // reflow never counts padding as a column
	sparesFirstWide    bool      // text over the padding of a wide first cell leaves that cell
	repeatsPlainly     bool      // REP ignores the line-drawing set
	repeatsOnlyASCII   bool      // REP repeats nothing else
	redrawsAlways      bool      // see looksDrawn
	noLinks            bool      // OSC 8 is ignored
	widensInPlace      bool      // widening a row's last cell leaves the cursor where it is
	blanksFirstPadding bool      // text over padding that reaches back to the first column blanks that too
	flagsArePairs      bool      // a third regional indicator starts a new cell

	// Editing.
	deleteClearsLess  bool // deleting most of a row or screen leaves some of it
	erasingKeepsLarge bool // see isLarge
	reflowsAlternate  bool // leaving the alternate screen first reflows it
	fixedBanner       bool // a dead pane's cursor stays visible, after the notice

	// capture-pane.
	extent            extent
	resetNamesColors  bool // SGR 0 is followed by 39 and 49
	noUnderlineColors bool // SGR 58 is not captured

	// Queries and modes.
	noModeReports           bool // DECRQM, DECRQSS and the theme
	reportsEveryMode        bool // DECRQM answers for any mode, also one that it does not know
	synchronizes            bool // mode 2026 exists
	tracksProgress          bool // OSC 9;4 exists
	cleansTitles            bool // backslashes are doubled, a program's #( is defused, and ten can be pushed
	namesClipboard          bool // an OSC 52 reply repeats which selection was asked for
	paletteRepliesLackIndex bool // a reply to OSC 4 does not say which colour it is
	oneExtendedKeysMode     bool // modifyOtherKeys has no level 2
	noGraphics              bool // sixel is not announced
	columnsFirst            bool // the only size report is CSI 18 t, with its numbers swapped
	laxOSC                  bool // the number needs no semicolon after it
	shortColorReplies       bool // two hex digits, and only for an RGB foreground or background
}

type combining uint8

const (
	combinesPairs       combining = iota // known emoji pairs, flags and Hangul jamo
	combinesModifiers                    // any skin tone or regional indicator
	combinesAfterJoiner                  // marks, and what follows a zero-width joiner
	combinesMarks                        // zero-width characters alone
)

// An extent says how much of a row capture-pane reads.
type extent uint8

const (
	extentByFlags extent = iota
	extentWritten
	extentAllocated
)

// releases lists, newest first, what each older version does differently from the one above it.
var releases = [...]struct {
	version string
	differ  func(*Quirks)
}{
	{"3.5a", func(q *Quirks) {
		q.tabsOnlyMove = true
		q.dropsBrokenUTF8 = true
		q.shortClusters = true
		q.weightlessPadding = true
		q.sparesFirstWide = true
		q.repeatsPlainly = true
		q.deleteClearsLess = true
		q.noModeReports = true
		q.paletteRepliesLackIndex = true
		q.combining = combinesModifiers
	}},
	{"3.4", func(q *Quirks) {
		q.padsPastWidened = true
		q.repeatsOnlyASCII = true
		q.oneExtendedKeysMode = true
		q.redrawsAlways = true
	}},
	{"3.3a", func(q *Quirks) {
		q.dropsUnassigned = true
		q.libcWidths = true
		q.noLinks = true
		q.reflowsAlternate = true
		q.resetNamesColors = true
		q.noGraphics = true
		q.columnsFirst = true
		q.laxOSC = true
		q.redrawsAlways = false
		q.combining = combinesAfterJoiner
		q.extent = extentWritten
	}},
	{"3.2a", func(q *Quirks) {
		q.dropsUnassigned = false
		q.fixedBanner = true
		q.noUnderlineColors = true
		q.shortColorReplies = true
		q.combining = combinesMarks
		q.extent = extentAllocated
	}},
}

// QuirksOf returns the quirks of tmux 3.2a, 3.3a, 3.4, 3.5a, 3.6a or 3.7c. Any other
// version behaves as the next of those, or the last, but reports its own name.
func QuirksOf(version string) Quirks {
	q := Quirks{version: version}
	if version >= "3.7" {
		q.flagsArePairs = true
		q.erasingKeepsLarge = true
		q.widensInPlace = true
		q.blanksFirstPadding = true
		q.reportsEveryMode = true
		q.synchronizes = true
		q.tracksProgress = true
		q.cleansTitles = true
		q.namesClipboard = true
	}
	for _, r := range &releases {
		if version != "" && version <= r.version {
			r.differ(&q)
		}
	}
	return q
}

func (q *Quirks) name() string { return cmp.Or(q.version, "3.6a") }
