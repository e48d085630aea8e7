import type { StatedStatus } from "../read/stages.ts";

/** What we write where a log has no example of its own. `$1` stands for the name of another decision. */
export interface Wording extends Record<StatedStatus, string> {
  supersededBy: string;
  supersedes: string;
  status: string;
  date: string;
  decision: string;
  rejectedOptions: string;
  update: string;
}

function wording(words: string): Wording {
  const [proposed, active, rejected, retired, supersededBy, supersedes, ...labels] = words.split("|");
  const [status, date, decision, rejectedOptions, update] = labels;
  const all = { proposed, active, rejected, retired, supersededBy, supersedes };
  return { ...all, status, date, decision, rejectedOptions, update } as Wording;
}

const ENGLISH = wording(
  "Proposed|Accepted|Rejected|Deprecated|Superseded by $1|Supersedes $1|Status|Date|Decision|Rejected Alternatives|Update",
);

export const WORDINGS: Record<string, Wording> = {
  en: ENGLISH,
  de: wording(
    "Vorgeschlagen|Angenommen|Abgelehnt|Veraltet|Ersetzt durch $1|Ersetzt $1|Status|Datum|Entscheidung|Verworfene Alternativen|Nachtrag",
  ),
  fr: wording(
    "Proposé|Accepté|Rejeté|Obsolète|Remplacé par $1|Remplace $1|Statut|Date|Décision|Alternatives rejetées|Mise à jour",
  ),
  es: wording(
    "Propuesto|Aceptado|Rechazado|Obsoleto|Reemplazado por $1|Reemplaza a $1|Estado|Fecha|Decisión|Alternativas descartadas|Actualización",
  ),
  pt: wording(
    "Proposto|Aceito|Rejeitado|Obsoleto|Substituído por $1|Substitui $1|Status|Data|Decisão|Alternativas rejeitadas|Atualização",
  ),
  ja: wording("提案中|承認済み|却下|廃止|$1 により置き換え|$1 を置き換える|ステータス|日付|決定|却下した案|追記"),
  zh: wording("提议中|已接受|已拒绝|已弃用|被 $1 取代|取代 $1|状态|日期|决策|被否决的方案|更新"),
};

export function wordingIn(language: string): Wording {
  return WORDINGS[language] ?? ENGLISH;
}

/** `phrase` has `$1` where the name goes. */
export function naming(phrase: string, name: string): string {
  return phrase.replace("$1", () => name);
}
