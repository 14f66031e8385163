package server

import (
	"sync"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// A command is what the server adds to a command's syntax: how its -t, -s and
// -c are resolved before it runs, and whether it has an after- hook.
type command struct {
	run        func(*call) error
	target     lookup // how -t is found
	source     lookup // how -s is found
	clientFlag byte   // the flag that names the client to act on
	traits     trait
	// lacks says what of the command is unsupported.
	lacks string

	hook string // its after- hook, if it is hooked
}

type trait uint8

const (
	hooked         trait = 1 << iota // runs after-NAME when it succeeds
	clientOptional                   // runs even if there is no such client
	readOnly                         // a read-only client may run it
	scrolling                        // so it may, from 3.7
)

var commandTable struct {
	sync.Once
	byName map[string]*command
}

func commandNamed(name string) *command {
	commandTable.Do(func() {
		commandTable.byName = commands()
		for name, def := range commandTable.byName {
			if def.traits&hooked != 0 {
				def.hook = "after-" + name
			}
		}
	})
	return commandTable.byName[name]
}

func commands() map[string]*command {
	const (
		anyPane    = findPane | mayFail
		anySession = findSession | mayFail
		chooser    = "keys other than up, down, an item's own, Enter and quit"
	)
	return map[string]*command{
		"attach-session":       {run: attachSession, traits: readOnly},
		"bind-key":             {run: bindKey, traits: hooked},
		"break-pane":           {run: breakPane, source: findPane, target: findWindow | newIndex},
		"capture-pane":         {run: capturePane, target: findPane, traits: hooked},
		"choose-buffer":        {run: inOrder(chooseBuffer), target: findPane, lacks: chooser},
		"choose-client":        {run: inOrder(chooseClient), target: findPane, lacks: chooser},
		"choose-tree":          {run: inOrder(chooseTree), target: findPane, lacks: chooser},
		"clear-history":        {run: clearHistory, target: findPane},
		"clear-prompt-history": {run: promptHistory},
		"clock-mode":           {run: clockMode, target: findPane},
		"command-prompt":       {run: commandPrompt, clientFlag: 't', lacks: "completion, vi keys and word moves"},
		"confirm-before":       {run: confirmBefore, clientFlag: 't'},
		"copy-mode": {
			run:    copyMode,
			source: findPane,
			target: findPane,
			traits: hooked | scrolling,
			lacks:  "`-S`",
		},
		"customize-mode": {run: customizeMode, target: findPane, lacks: "changing anything"},
		"delete-buffer":  {run: deleteBuffer},
		"detach-client":  {run: detachClient, source: anySession, clientFlag: 't', traits: readOnly},
		"display-menu":   {run: displayMenu, target: findPane, clientFlag: 'c'},
		"display-message": {
			run:        displayMessage,
			target:     anyPane,
			clientFlag: 'c',
			traits:     hooked | clientOptional,
			lacks:      "the steps within a modifier, in the log of `-v`",
		},
		"display-panes": {run: displayPanes, clientFlag: 't', traits: hooked},
		"display-popup": {run: displayPopup, target: findPane, clientFlag: 'c', lacks: "changing an open popup"},
		"find-window":   {run: findWindowByText, target: findPane, lacks: chooser},
		"has-session":   {run: nothing, target: findSession},
		"if-shell":      {run: ifShell, target: anyPane},
		"join-pane":     {run: joinPane, source: findPane | orMarked, target: findPane},
		"kill-pane":     {run: killPane, target: findPane, traits: hooked},
		"kill-server":   {run: killServer},
		"kill-session":  {run: killSession, target: findSession},
		"kill-window":   {run: killWindow, target: findWindow},
		"last-pane":     {run: lastPane, target: findWindow},
		"last-window":   {run: selectWindow, target: findSession},
		"link-window":   {run: moveWindow, source: findWindow},
		"list-buffers":  {run: listBuffers, traits: hooked},
		"list-clients":  {run: listClients, target: findSession, traits: hooked | readOnly},
		"list-commands": {run: listCommands},
		"list-keys":     {run: listKeys, traits: hooked, lacks: "`-O` with any order but `order`"},
		"list-panes":    {run: listPanes, target: findWindow, traits: hooked},
		"list-sessions": {run: listSessions, traits: hooked},
		"list-windows":  {run: listWindows, target: findSession, traits: hooked},
		"load-buffer":   {run: loadBuffer, clientFlag: 't', traits: hooked | clientOptional},
		"lock-client":   {run: lockClients, clientFlag: 't'},
		"lock-server":   {run: lockClients, traits: hooked},
		"lock-session":  {run: lockClients, target: findSession},
		"move-pane":     {run: joinPane, source: findPane | orMarked, target: findPane},
		"move-window":   {run: moveWindow, source: findWindow},
		"new-pane": {
			run:    splitWindow,
			target: findPane,
			lacks:  "`-Z`, and rearranging a window that has a floating pane",
		},
		"new-session":     {run: newSession, target: anySession},
		"new-window":      {run: newWindow, target: findWindow | newIndex},
		"next-layout":     {run: selectLayout, target: findWindow},
		"next-window":     {run: selectWindow, target: findSession},
		"paste-buffer":    {run: pasteBuffer, target: findPane, traits: hooked},
		"pipe-pane":       {run: pipePane, target: findPane, traits: hooked},
		"previous-layout": {run: selectLayout, target: findWindow},
		"previous-window": {run: selectWindow, target: findSession},
		"refresh-client":  {run: refreshClient, clientFlag: 't', traits: hooked, lacks: "`-l` and `-r`"},
		"rename-session":  {run: renameSession, target: findSession, traits: hooked},
		"rename-window":   {run: renameWindow, target: findWindow, traits: hooked},
		"resize-pane":     {run: resizePane, target: findPane, traits: hooked},
		"resize-window":   {run: resizeWindow, target: findWindow, traits: hooked},
		"respawn-pane":    {run: respawnPane, target: findPane},
		"respawn-window":  {run: respawnWindow, target: findWindow},
		"rotate-window":   {run: rotateWindow, target: findWindow},
		"run-shell":       {run: runShell, target: anyPane},
		"save-buffer":     {run: saveBuffer, traits: hooked},
		"select-layout":   {run: selectLayout, target: findPane, traits: hooked},
		"select-pane":     {run: selectPane, target: findPane},
		"select-window":   {run: selectWindow, target: findWindow},
		"send-keys": {
			run:        sendKeys,
			target:     findPane,
			clientFlag: 'c',
			traits:     hooked | clientOptional | scrolling,
		},
		"send-prefix":       {run: sendPrefix, target: findPane},
		"server-access":     {run: serverAccess, lacks: "letting another user in"},
		"set-buffer":        {run: setBuffer, clientFlag: 't', traits: hooked | clientOptional},
		"set-environment":   {run: setEnvironment, target: anySession, traits: hooked},
		"set-hook":          {run: setOption, target: anyPane, traits: hooked},
		"set-option":        {run: setOption, target: anyPane, traits: hooked},
		"set-window-option": {run: setOption, target: findWindow | mayFail},
		"show-buffer":       {run: saveBuffer},
		"show-environment":  {run: showEnvironment, target: anySession, traits: hooked},
		"show-hooks":        {run: showOptions, target: anyPane},
		"show-messages": {
			run:        showMessages,
			clientFlag: 't',
			traits:     hooked | clientOptional,
			lacks:      "`-T` while a terminal is attached",
		},
		"show-options":        {run: showOptions, target: anyPane, traits: hooked},
		"show-prompt-history": {run: promptHistory},
		"show-window-options": {run: showOptions, target: findWindow | mayFail},
		"source-file":         {run: sourceFile, target: anyPane},
		"split-window":        {run: splitWindow, target: findPane},
		"start-server":        {run: nothing},
		"suspend-client":      {run: suspendClient, clientFlag: 't'},
		"swap-pane":           {run: swapPane, source: findPane | orMarked, target: findPane},
		"swap-window":         {run: swapWindow, source: findWindow | orMarked, target: findWindow},
		"switch-client":       {run: switchClient, clientFlag: 'c', traits: readOnly},
		"unbind-key":          {run: unbindKey, traits: hooked},
		"unlink-window":       {run: unlinkWindow, target: findWindow},
		"wait-for":            {run: waitFor},
	}
}

// resolve finds the client, the source and the target that a command acts on.
func (c *call) resolve(def *command) (err error) {
	if c.client == nil {
		c.client = c.srv.currentClient(nil)
	}
	name, named := c.Lookup(def.clientFlag)
	c.tc = c.srv.currentClient(c.client)
	if named {
		c.tc = c.srv.clientNamed(name)
	}
	optional := def.traits&clientOptional != 0 && (c.Name != "show-messages" || !c.has(quirk.MessagesNeedClient))
	if c.tc == nil && def.clientFlag != 0 && !optional {
		return missingClient(name, named)
	}
	if def.source != 0 {
		c.source, err = c.find(c.Get('s'), def.source)
		if err != nil {
			return err
		}
	}
	if def.target == 0 {
		c.target = c.srv.targetOfClient(c.tc, 0)
		return nil
	}
	c.target, err = c.find(c.Get('t'), def.target)
	return err
}

func nothing(*call) error { return nil }

func killServer(c *call) error {
	c.srv.askToStop()
	return nil
}

// hookTarget is what a command's hooks are about.
func (c *call) hookTarget() target {
	for _, t := range [...]target{c.target, c.state().current} {
		if t.valid() {
			return t
		}
	}
	return c.srv.targetOfClient(c.client, 0)
}
