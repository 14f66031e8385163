import { vitestProjects } from "tmuxsim";

export default { test: { include: ["*.vitest.mjs"], projects: vitestProjects(), testTimeout: 120_000 } };
