// Generated from harness/event.go by make generate.
"use strict";

/**
 * @typedef {(
 *   "tmux"
 *   | "unsupported"
 *   | "step"
 *   | "began"
 *   | "result"
 *   | "person"
 *   | "branch"
 *   | "faulted"
 *   | "broken"
 *   | "launched"
 *   | "gate"
 *   | "submitted"
 *   | "approved"
 *   | "declined"
 *   | "shell"
 *   | "command"
 *   | "updated"
 *   | "dropped"
 *   | "state"
 *   | "signalled"
 *   | "forked"
 *   | "hook"
 *   | "wrote"
 *   | "ran"
 *   | "called"
 *   | "asked"
 *   | "waiting"
 *   | "turn"
 *   | "exited"
 * )} Kind
 */

/**
 * One line of the journal. Each kind sets only some of the fields.
 * @typedef {object} JournalEvent
 * @property {number} seq Numbers the events from 1.
 * @property {string} time When it happened.
 * @property {Kind} kind Says what happened.
 * @property {string} [engine] The program that an engine's event is from, such as claude.
 * @property {string} [agent] Its name, if tmuxsim's runtime started it.
 * @property {string} [pane] The id of its pane, such as %0.
 * @property {string} [launch] The same for all the events of one start of an engine.
 * @property {number} [pid] The engine's process.
 * @property {string} [session] The tmux session that an engine was launched in.
 * @property {string} [window] The name of that window.
 * @property {number} [pane_pid] The first process of that pane.
 * @property {string} [began] When a call to tmux reached it. Time is when that call ended.
 * @property {string[]} [argv] The words of a tmux call, a launch, a hook or a scenario's line.
 * @property {number} [exit] The status of a tmux call. It is absent if the call never ended.
 * @property {string} [fault] The one that hit, as it was written.
 * @property {string} [cwd] The directory of a launch.
 * @property {Record<string, string>} [env] How a launch's variables differ from the sandbox's own, mostly as digests.
 * @property {string} [name] That of the gate, state, signal, hook, file or verb.
 * @property {string} [choice] The option that a dialog was answered with.
 * @property {string} [text] The prompt, the input or the tool's command.
 * @property {string} [output] What a command printed or a tool returned.
 * @property {string} [reason] Says why, in words.
 * @property {number} [status] The exit status of an engine or of what it ran.
 * @property {number} [child] The process that an engine forked.
 * @property {string} [outcome] What a verb claimed: succeeded, failed or unknown.
 * @property {string} [dispatch] Whether the verb claimed to have changed anything.
 * @property {string} [code] Names the verb's error.
 */

module.exports = {};
