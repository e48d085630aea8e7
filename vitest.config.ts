import { defineConfig } from "vitest/config";

const common = {
  setupFiles: ["test/support/setup.ts"],
  tags: [
    {
      name: "soak",
      description:
        "Crashes, simulated work, large inputs, or a journey across machines. `npm test` leaves it to `.ci/run`.",
    },
  ],
  maxWorkers: 3,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

// They take minutes each, and Vitest would start such small files last.
const SIMULATIONS = ["test/wide/*-simulation.test.ts", "test/wide/agent-crowd.test.ts"];

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: "core", include: ["{src,web}/**/*.test.ts", "test/*.test.ts"], isolate: false } },
      // These download packages or a model.
      { test: { ...common, name: "online", include: ["test/online/*.test.ts"] } },
      // These need what `.ci/run` installs: the real hosts, Nauro, Chromium, PostgreSQL.
      { test: { ...common, name: "wide", include: ["test/wide/*.test.ts"], exclude: SIMULATIONS } },
      { test: { ...common, name: "simulations", include: SIMULATIONS } },
      // The hub's tests and the main browser tests again, on the PostgreSQL that PRECEDENT_TEST_DATABASE_URL names.
      {
        test: {
          ...common,
          name: "postgres",
          include: ["{src,test}/**/*.hub.test.ts", "test/wide/{web,web-writes,board}.test.ts"],
          provide: { dialect: "postgres" },
        },
      },
    ],
  },
});
