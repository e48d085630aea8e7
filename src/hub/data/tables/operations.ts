export interface OperationTables {
  audit: {
    id: string;
    time: string;
    /** Null for a command run on the hub's machine. */
    member_id: string | null;
    actor: string;
    action: string;
    target: string | null;
    project_id: string | null;
    /** `ok`, or the code of the refusal. */
    outcome: string;
    credential: string | null;
    address: string | null;
  };
  counters: { name: string; value: number };
  events: { id: number; time: string /** An `Occurrence` as JSON. */; body: string };
  /** The results of writes that came with an idempotency key. */
  retries: { member_id: string; key: string; payload: string; result: string | null; time: string };
  rate_windows: { key: string; ends_at: number; used: number };
  /** Values that hold for the whole hub, as JSON. */
  hub_settings: { name: string; value: string };
  /** Webhook calls that have not been acknowledged yet. */
  deliveries: { id: string; body: string; attempts: number; due_at: string };
}
