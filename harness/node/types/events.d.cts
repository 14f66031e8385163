export type Kind = ("tmux" | "unsupported" | "step" | "began" | "result" | "person" | "branch" | "faulted" | "broken" | "launched" | "gate" | "submitted" | "approved" | "declined" | "shell" | "command" | "updated" | "dropped" | "state" | "signalled" | "forked" | "hook" | "wrote" | "ran" | "called" | "asked" | "waiting" | "turn" | "exited");
/**
 * One line of the journal. Each kind sets only some of the fields.
 */
export type JournalEvent = {
    /**
     * Numbers the events from 1.
     */
    seq: number;
    /**
     * When it happened.
     */
    time: string;
    /**
     * Says what happened.
     */
    kind: Kind;
    /**
     * The program that an engine's event is from, such as claude.
     */
    engine?: string | undefined;
    /**
     * Its name, if tmuxsim's runtime started it.
     */
    agent?: string | undefined;
    /**
     * The id of its pane, such as %0.
     */
    pane?: string | undefined;
    /**
     * The same for all the events of one start of an engine.
     */
    launch?: string | undefined;
    /**
     * The engine's process.
     */
    pid?: number | undefined;
    /**
     * The tmux session that an engine was launched in.
     */
    session?: string | undefined;
    /**
     * The name of that window.
     */
    window?: string | undefined;
    /**
     * The first process of that pane.
     */
    pane_pid?: number | undefined;
    /**
     * When a call to tmux reached it. Time is when that call ended.
     */
    began?: string | undefined;
    /**
     * The words of a tmux call, a launch, a hook or a scenario's line.
     */
    argv?: string[] | undefined;
    /**
     * The status of a tmux call. It is absent if the call never ended.
     */
    exit?: number | undefined;
    /**
     * The one that hit, as it was written.
     */
    fault?: string | undefined;
    /**
     * The directory of a launch.
     */
    cwd?: string | undefined;
    /**
     * How a launch's variables differ from the sandbox's own, mostly as digests.
     */
    env?: Record<string, string> | undefined;
    /**
     * That of the gate, state, signal, hook, file or verb.
     */
    name?: string | undefined;
    /**
     * The option that a dialog was answered with.
     */
    choice?: string | undefined;
    /**
     * The prompt, the input or the tool's command.
     */
    text?: string | undefined;
    /**
     * What a command printed or a tool returned.
     */
    output?: string | undefined;
    /**
     * Says why, in words.
     */
    reason?: string | undefined;
    /**
     * The exit status of an engine or of what it ran.
     */
    status?: number | undefined;
    /**
     * The process that an engine forked.
     */
    child?: number | undefined;
    /**
     * What a verb claimed: succeeded, failed or unknown.
     */
    outcome?: string | undefined;
    /**
     * Whether the verb claimed to have changed anything.
     */
    dispatch?: string | undefined;
    /**
     * Names the verb's error.
     */
    code?: string | undefined;
};
