import type { Progress } from "../../core/search/collection.ts";

interface Update {
  progress: number;
  total: number;
  message: string;
}

/**
 * A call may have several stages that each count from nothing, but MCP's count must rise with every notification. So a
 * stage counts on from where the last one ended. Steps of less than a hundredth are not worth sending.
 */
export function risingProgress(send: (update: Update) => void): Progress {
  let stage = { message: "", start: 0, done: 0 };
  let sent = Number.NEGATIVE_INFINITY;
  return (message, done, total) => {
    const isNew = message !== stage.message || done < stage.done;
    stage = { message, start: isNew ? stage.start + stage.done : stage.start, done };
    const progress = stage.start + done;
    if (progress <= sent || (!isNew && done < total && progress - sent < total / 100)) return;
    sent = progress;
    send({ progress, total: stage.start + total, message });
  };
}
