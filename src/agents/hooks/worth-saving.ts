const MIN_LENGTH = 100;
const SIGNS_OF_A_LESSON =
  /\b(?:root cause|caused by|turn(?:s|ed) out|found that|discovered|decided|fixed|workaround|gotcha|caveat|the (?:bug|cause|problem|reason) (?:is|was))\b/i;

/** Whether an agent's message says enough, and says that something was found out. */
export function isWorthSaving(message: string): boolean {
  return message.length >= MIN_LENGTH && SIGNS_OF_A_LESSON.test(message);
}
