import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Team } from "../data/team.ts";

/** What one process counts for Prometheus. No label names a member or a project. */
export class Metrics {
  readonly registry = new Registry();
  readonly requests = new Histogram({
    name: "precedent_http_request_seconds",
    help: "Time until a reply's headers were ready",
    labelNames: ["route", "status"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });
  readonly toolCalls = new Counter({
    name: "precedent_tool_calls_total",
    help: "Tool calls, by outcome",
    labelNames: ["tool", "outcome"],
    registers: [this.registry],
  });
  readonly streams = new Gauge({
    name: "precedent_event_streams",
    help: "Open streams of events",
    registers: [this.registry],
  });

  constructor(team: Team) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    new Gauge({
      name: "precedent_open_records",
      help: "Records that this process keeps indexed",
      registers: [this.registry],
      collect() {
        this.set(team.records.openCount);
      },
    });
  }
}
