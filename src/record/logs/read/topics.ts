const CONSIDERED = "(?:considered|evaluated|explored|investigated|discussed|examined)";
const DROPPED = "(?:rejected|discarded|dismissed|abandoned|declined|neglected)";
const OPTIONS = "(?:options?|alternatives?|solutions|approaches|choices|candidates|designs|ideas|proposals)";

/** What the common templates call each part of a decision. The first match wins. */
const TOPICS = {
  title: "title",
  status: "(?:current |adr |decision |rfc )?status|state",
  date: "date(?: (?:decided|accepted|approved|of decision))?|(?:decision|approval|acceptance) date|(?:decided|accepted|approved)(?: on| date)",
  otherDate:
    "(?:start|creation|effective) date|date (?:created|proposed)|(?:created|published|(?:last ?)?(?:updated|modified))(?: ?(?:on|at|date))?",
  changelog: "change ?log|(?:revision |status )?history",
  supersededBy: "(?:super[sc]eded|replaced|obsoleted|overridden|deprecated) by",
  supersedes: "super[sc]edes?|replaces|obsoletes",
  decision: `(?:the |our |final |architecture |architectural |proposed )?decisions?(?: (?:outcome|made|taken|summary|statement|and \\w+))?|outcome|resolution|(?:chosen|selected) (?:options?|approach|solution|alternative|design)`,
  proposal:
    "(?:the |proposed |recommended )?(?:solution|design|approach|change)|proposal|recommendation|conclusion|what",
  summary: "summary|abstract|tl dr|overview|executive summary|y statement",
  comparison: `pros (?:and )?cons(?: of (?:the )?${OPTIONS})?|${OPTIONS} (?:analysis|comparison|details|in detail)|(?:analysis|comparison|evaluation) of (?:the )?${OPTIONS}`,
  rejected: `${DROPPED} ${OPTIONS}|${OPTIONS} (?:${CONSIDERED} (?:and |but )?)?(?:${DROPPED}|not (?:chosen|taken))|${CONSIDERED} (?:and|but) ${DROPPED}`,
  alternatives: `(?:${CONSIDERED} |possible |design |rationale (?:and )?|drawbacks (?:and )?)?alternatives?(?: (?:were |we )?${CONSIDERED})?(?: and [a-z ]+)?|(?:other|alternative|alternate) (?:${CONSIDERED} |possible )?${OPTIONS}(?: ${CONSIDERED})?`,
  options: `(?:${CONSIDERED}|possible|available|decision|solution|design|candidate|proposed) ${OPTIONS}|${OPTIONS} (?:we )?${CONSIDERED}|options|positions|candidates`,
  context: "context(?: and [a-z ]+)?|background|problem(?: statement| description)?|issue|motivation|why",
  other:
    "(?:positive |negative )?consequences|rationale|arguments?|implications|assumptions|constraints|decision drivers|references|links|notes|more information|related(?: \\w+)?|deciders|authors?",
};

export type Topic = keyof typeof TOPICS;

const PATTERNS = Object.entries(TOPICS).map(
  ([topic, names]) => [topic as Topic, new RegExp(`^(?:${names})$`)] as const,
);

/** The topic that a heading or label names, whatever its numbering, case, emoji or aside in brackets. */
export function topicOf(label: string): Topic | undefined {
  if (label === "" || label.length > 80) return undefined;
  const name = label
    .replace(/\([^()]*\)/g, "")
    .replace(/^[^\p{L}]+|^[IVX]+\. /u, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];
}
