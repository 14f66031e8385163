import { vitestProjects } from "tmuxsim";
import { defineConfig } from "vitest/config";

// With TMUXSIM_ON=3.2a,3.6a the suite runs once on each.
export default defineConfig({ test: { projects: vitestProjects(), testTimeout: 120_000 } });
