/**
 * Returns the path of the tmuxsim command: `$TMUXSIM_BINARY`, or the package's own.
 * @returns {string}
 */
export function findBinary(): string;
