// Package quirk is the table of behaviours that only some releases of tmux have.
// Commands, flags, options, format variables and key bindings carry their own
// releases, in their own tables.
package quirk

import "github.com/tmuxsim/tmuxsim/internal/tmux/lang"

// A Quirk is a behaviour that a range of releases has.
type Quirk uint8

// The quirks. Table says what each is.
const (
	PasteCrashes Quirk = iota
	ManualSizeCrashes
	SessionLoopCrashes
	CallerSizesSession
	AnyClientSizesWindow
	NoManualSize
	SpareCellToLast
	NoMirroredLayouts
	NoScrollbars
	TerseLayoutError
	SplitPercentFails
	JoinPercentFails
	PlainSizes
	FullSplitSizedByPane
	BorderRowResized
	SilentSwap
	OneLastPane
	NeighbourOfCurrent
	MarkStaysBehind
	RenumberLosesMark
	SilentLoneBreak
	RelativeDirInServer
	MissingDirIsServers
	EmptyDirKeepsSlash
	NoPWD
	NoColorTerm
	FirstVariableUpdated
	FixedDeadBanner
	PipeToDeadPane
	OutputEscaped
	PathBeforeReason
	SilentSocketError
	UnsetUserOptionSilent
	QuietShowFails
	EmptyCommandRefused
	NoUserHooks
	NewestBuffer
	BufferFallsBack
	BufferRenameRefused
	ShellOutputToPane
	JobNotReady
	ArraysExpandEmpty
	BinaryLogic
	UnsortedLoops
	NoColourModifier
	NoClientLoop
	RawLiterals
	LinksCounted
	ControlKeysAreBytes
	NoControlTab
	OldExtendedKeys
	NoScrollbarKeys
	NoExtraButtons
	NoControlMessages
	ConfigErrorsPrinted
	MessagesNeedClient
	ExactCommandListed
	SourceIgnoresTarget
	NoKeysFromEvent
	CopyLineCancels
	PromptsNeverWait
	ShortGridLines
	NoControlCodes
	CopyPipeAtHome
	BadLayoutCrashes
	GroupOutlivesUnlink
	SearchSkipsWrapped
	NamesRewritten
	RawPaste
	FixedHistoryLimit
	ReadOnlyStopsKeys
	ReadOnlyCannotScroll
	SplitErrorsSayWhy
	JoinIgnoresBefore
	ActivatingKeepsZoom
	SpreadSparesScrollbar
	LineIsCount
	KeysListedPlainly
	NoControlRanges
	NoActiveTarget
	EmptyPaneIsDead
	PaneHooksLackWindow
	UnboundedFormats
	LoopsLackNeighbours
	SessionCannotFollowItself
	FolderReadsEmpty
	ViReachesLineEnd
	RefreshKeepsBottom
	MessageFillsLine
	EmptyNameRefused
	LastUserKeyMissing
	LastHashKept
	SubscriptionsByName
	UncheckedSortOrder
	LoneCellKeepsSize
	CursorLineAsDrawn
	count
)

// A Row says which releases have a quirk, and what it is.
type Row struct {
	From lang.Version // the first release that has it
	To   lang.Version // the last
	Doc  string       // its line in docs/tmux-support.md
}

const (
	v32 = lang.V32a
	v33 = lang.V33a
	v34 = lang.V34
	v35 = lang.V35a
	v36 = lang.V36a
	v37 = lang.V37c

	latest = lang.Latest
)

// Table has a row for each Quirk.
var Table = [count]Row{
	PasteCrashes:         {v32, v33, "A paste into a dead pane crashes the server"},
	ManualSizeCrashes:    {v33, v36, "A new window crashes the server while the global `window-size` is `manual`"},
	SessionLoopCrashes:   {v36, v36, "`#{S:a,b}` crashes the server unless an attached client expands it"},
	CallerSizesSession:   {v32, v32, "A detached session's first window is sized by its caller, so it is 80x23"},
	AnyClientSizesWindow: {v32, v35, "Under `window-size latest`, a client of any session sizes a new window"},
	NoManualSize:         {v32, v32, "`window-size manual` only stops resizing, and remembers no size"},
	SpareCellToLast:      {v32, v35, "An even layout gives all its spare cells to the last pane"},
	NoMirroredLayouts:    {v32, v34, "There are no mirrored main layouts"},
	NoScrollbars:         {v32, v35, "Panes have no scrollbars, and `tiled` has no column limit"},
	TerseLayoutError:     {v32, v32, "Any bad layout is `can't set layout`"},
	SplitPercentFails:    {v34, v34, "`split-window -p` fails with `size missing`"},
	JoinPercentFails:     {v34, v36, "`join-pane -p` fails with `size missing`"},
	PlainSizes: {
		v32,
		v33,
		"Sizes, counts and line numbers are not formats, and their errors are worded differently",
	},
	FullSplitSizedByPane: {v32, v32, "A percentage for `split-window -f` is of the pane, not the window"},
	BorderRowResized:     {v32, v32, "`resize-pane -y` counts the pane's border status row"},
	SilentSwap:           {v32, v32, "`swap-pane` reports no layout change"},
	OneLastPane:          {v32, v33, "A window remembers one last pane, not a stack"},
	NeighbourOfCurrent:   {v32, v33, "`.+`, `.-` and `{up-of}` start from the current pane, not the target window's"},
	MarkStaysBehind:      {v32, v35, "The marked pane does not follow a window that is moved or swapped"},
	RenumberLosesMark:    {v32, v33, "Renumbering windows loses the marked pane"},
	SilentLoneBreak:      {v32, v35, "`break-pane -P` prints nothing for a window's only pane"},
	RelativeDirInServer:  {v32, v32, "A relative `-c` starts from the server's directory"},
	MissingDirIsServers:  {v33, v33, "A missing `-c` directory leaves the program in the server's, not in `$HOME`"},
	EmptyDirKeepsSlash:   {v33, v35, "An empty `-c` is the current directory with a slash after it"},
	NoPWD:                {v32, v32, "Programs keep the server's `PWD`"},
	NoColorTerm:          {v32, v35, "`COLORTERM` is not set"},
	FirstVariableUpdated: {v32, v33, "A pattern in `update-environment` copies only its first match"},
	FixedDeadBanner:      {v32, v32, "A dead pane's banner is fixed, and its cursor stays visible"},
	PipeToDeadPane:       {v32, v32, "`pipe-pane` accepts a dead pane"},
	OutputEscaped:        {v34, v35, "Control bytes in a command's output are escaped"},
	PathBeforeReason:     {v32, v35, "A file error gives the path first"},
	SilentSocketError: {
		v32,
		v32,
		"A socket that cannot be made gives no message, and an unsafe folder is `error creating`",
	},
	UnsetUserOptionSilent: {v32, v32, "Showing an unset user option succeeds"},
	QuietShowFails:        {v32, v32, "`show-options -q` fails on a bad name, silently"},
	EmptyCommandRefused:   {v32, v32, "An empty call, hook or binding is `empty command`"},
	NoUserHooks:           {v32, v32, "`set-hook -R` does not run user options, and there is no `hook_client`"},
	NewestBuffer:          {v32, v33, "The default buffer is the newest, even if it was named"},
	BufferFallsBack:       {v32, v32, "Deleting or renaming a missing buffer takes the newest instead"},
	BufferRenameRefused:   {v32, v33, "A buffer cannot be renamed over another, and buffers send no notifications"},
	ShellOutputToPane:     {v33, v34, "`run-shell` always shows its output in a pane"},
	JobNotReady:           {v32, v32, "`#(cmd)` first expands to `<'cmd' not ready>`"},
	ArraysExpandEmpty:     {v32, v34, "An array option with no index expands to nothing"},
	BinaryLogic: {
		v32,
		v35,
		"`?`, `&&` and `||` take a fixed number of operands, and there is no `!`, `!!` or `R`",
	},
	UnsortedLoops:    {v32, v35, "Format loops take no sort order: sessions go by name, and panes by index"},
	NoColourModifier: {v32, v32, "There is no `c` modifier"},
	NoClientLoop:     {v32, v33, "There is no `L` modifier"},
	RawLiterals:      {v32, v33, "`#{l:}` keeps its escapes, and `#S` expands inside `#[]`"},
	LinksCounted: {
		v32,
		v35,
		"`window_linked_sessions` counts each session of a group, and `window_linked` does not",
	},
	ControlKeysAreBytes: {v32, v34, "`C-a` is the byte 1, and a modified key with no encoding is sent as its name"},
	NoControlTab:        {v32, v33, "`C-Tab` has no encoding of its own"},
	OldExtendedKeys: {
		v32,
		v35,
		"`BTab` is extended in mode 1 too, `C-M-` keys always are, and `backspace` cannot be a control key",
	},
	NoScrollbarKeys:     {v32, v35, "There are no scrollbar mouse keys"},
	NoExtraButtons:      {v32, v32, "There are only three mouse buttons"},
	NoControlMessages:   {v32, v33, "Control clients get no `%message` and no `%config-error`"},
	ConfigErrorsPrinted: {v32, v35, "`source-file` reports a syntax error to a control client as plain output"},
	MessagesNeedClient:  {v32, v35, "`show-messages` needs an attached client"},
	ExactCommandListed:  {v32, v35, "`list-commands` takes no prefix, and is silent about an unknown name"},
	SourceIgnoresTarget: {v32, v33, "A sourced file looks for its own current pane"},
	NoKeysFromEvent:     {v32, v32, "`send-keys` with no keys sends nothing"},
	CopyLineCancels:     {v32, v32, "`copy-line` and `copy-end-of-line` leave copy mode"},
	PromptsNeverWait:    {v32, v32, "`command-prompt` and `confirm-before` return without waiting for an answer"},
	ShortGridLines:      {v32, v33, "`history_bytes` counts 32 bytes for a line, not 40"},
	NoControlCodes:      {v32, v32, "`0x0` is not a key, and an extended control key keeps its byte"},
	CopyPipeAtHome:      {v32, v35, "`copy-pipe` runs in `$HOME`, not the server's directory"},
	BadLayoutCrashes:    {v33, v33, "A layout that is no name and does not start with a hex digit crashes the server"},
	GroupOutlivesUnlink: {v32, v33, "Unlinking a group's last window ends only that session"},
	SearchSkipsWrapped:  {v34, v34, "A search in copy mode misses what starts in a row that wraps"},
	NamesRewritten: {
		v32,
		v36,
		"`.` and `:` in a session's name become `_`, and any name may hold control bytes",
	},
	RawPaste:             {v32, v36, "`paste-buffer` sends control bytes as they are, not as `^[`"},
	FixedHistoryLimit:    {v32, v36, "`history-limit` applies only to new panes"},
	ReadOnlyStopsKeys:    {v37, latest, "`send-keys` fails if the client that tmux picks is read-only, whoever calls"},
	ReadOnlyCannotScroll: {v32, v36, "A read-only client cannot use copy mode, and can detach any client"},
	SplitErrorsSayWhy: {
		v32,
		v36,
		"A bad size for a split says what is wrong with it, and `-I` may go with a command",
	},
	JoinIgnoresBefore:     {v37, latest, "`join-pane -b` puts the pane after its target in the window's order"},
	ActivatingKeepsZoom:   {v32, v36, "A window stays zoomed when `attach-session` makes another pane active"},
	SpreadSparesScrollbar: {v36, v36, "An even layout leaves a scrollbar's width unused"},
	LineIsCount:           {v37, latest, "In `list-windows` and `list-panes`, `#{line}` is the number of lines"},
	KeysListedPlainly: {
		v32,
		v36,
		"`list-keys` has no format, prints a lone binding, and fails for a key that is not bound",
	},
	NoControlRanges: {v32, v36, "There are no mouse keys for `Control0` to `Control9`"},
	NoActiveTarget: {
		v32,
		v36,
		"`@`, `{active}` and `{current}` are no targets. Later they crash the server unless the caller is attached",
	},
	EmptyPaneIsDead:     {v32, v36, "A pane with no program counts as dead"},
	PaneHooksLackWindow: {v32, v36, "A pane's hooks have no `hook_window`"},
	UnboundedFormats: {
		v32,
		v36,
		"A format's widths may pass 10,000 and its precision 100, and there is no `q/a`",
	},
	LoopsLackNeighbours: {
		v32,
		v36,
		"`#{W:}` has no variables about the next and previous window, and `#{L:}` takes in every caller",
	},
	SessionCannotFollowItself: {v32, v36, "`switch-client -n` fails with one session, and `new-session -A` ignores `-c`"},
	FolderReadsEmpty:          {v32, v36, "Reading a folder as a file is no error"},
	ViReachesLineEnd:          {v32, v36, "In copy mode, the vi cursor can go past a line's last character"},
	RefreshKeepsBottom: {
		v32,
		v36,
		"`refresh-from-pane` keeps the distance from the bottom, and there is no `scroll-exit-on` or `recentre-top-bottom`",
	},
	MessageFillsLine:    {v32, v36, "A message covers the whole status line, and there is no `message-format`"},
	EmptyNameRefused:    {v33, v36, "A session's name may not be empty"},
	LastUserKeyMissing:  {v32, v36, "There is no key `User1000`"},
	LastHashKept:        {v32, v36, "A `#` at the end of a format stays"},
	SubscriptionsByName: {v32, v36, "Subscriptions are checked by name, not by kind first"},
	UncheckedSortOrder:  {v32, v36, "A chooser ignores a sort order that it does not know"},
	LoneCellKeepsSize:   {v37, latest, "A layout of one pane resizes the pane, and not its window"},
	CursorLineAsDrawn:   {v32, v36, "On the top row, `copy_cursor_line` ends with the position, such as `[0/0]`"},
}

// In reports whether a release has the quirk.
func (q Quirk) In(v lang.Version) bool { return Table[q].From <= v && v <= Table[q].To }
