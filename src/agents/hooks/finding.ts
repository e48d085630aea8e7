const MIN_FINDING_LENGTH = 100;
const FINDING =
  /\b(?:root cause|caused by|turn(?:s|ed) out|found that|discovered|decided|fixed|workaround|gotcha|caveat|the (?:bug|cause|problem|reason) (?:is|was))\b/i;

/** Whether a message says enough, and says that something was found out. */
export function reportsFinding(message: string): boolean {
  return message.length >= MIN_FINDING_LENGTH && FINDING.test(message);
}
