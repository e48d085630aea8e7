/** What the templates call each part of a decision. A label that could be two of them is the earlier. */
export const TOPICS = [
  "title",
  "status",
  "date",
  "otherDate",
  "changelog",
  "supersededBy",
  "supersedes",
  "decision",
  "proposal",
  "summary",
  "comparison",
  "rejected",
  "alternatives",
  "options",
  "context",
  "other",
] as const;

export type Topic = (typeof TOPICS)[number];

/** Labels and words are regular expressions, in lower case. They also match when typed without their accents. */
export interface Language {
  /** Each matches a whole label, with its punctuation turned into spaces. */
  labels: Record<Topic, string>;
  words: Words;
  writes: Wording;
}

/** What we write where a log has no example of its own. `$1` stands for the name of another decision. */
export type Wording = Record<
  | ("proposed" | "active" | "rejected" | "retired" | "supersededBy" | "supersedes")
  | ("status" | "date" | "decision" | "rejectedOptions" | "update"),
  string
>;

export interface Words {
  proposed: string;
  active: string;
  rejected: string;
  retired: string;
  /** What stands before the name of the successor, or, with `$1` for that name, around it. */
  supersededBy: string;
  /** The same for the name of the predecessor. */
  supersedes: string;
  /** Limits a supersession to a part of the decision. */
  partly: string;
  not: string;
  /** Says that something has yet to happen. */
  toBe: string;
  /** What a decision calls itself. */
  thisRecord: string;
  /** May stand around a status without changing it: "was", "now", "since". */
  filler: string;
  /** Opens a notice. */
  note: string;
  /** A field's value when it has none. */
  none: string;
  /** Followed by a number or letter, it stands for an option. */
  option: string;
  chosen: string;
  /** Starts the grounds for a choice, or names what it was preferred to. */
  because: string;
  pros: string;
  cons: string;
  /** In a label, says that what follows was weighed as a choice. */
  considered: string;
  template: string;
  /** In the name of a folder or file that holds decisions. */
  log: string;
}

const CONSIDERED = "(?:considered|evaluated|explored|investigated|discussed|examined)";
const DROPPED = "(?:rejected|discarded|dismissed|abandoned|declined|neglected)";
const OPTIONS = "(?:options?|alternatives?|solutions|approaches|choices|candidates|designs|ideas|proposals)";

export const en: Language = {
  labels: {
    title: "title",
    status: "(?:current |adr |decision |rfc |document )?status|state",
    date: "date(?: (?:decided|accepted|approved|of decision))?|(?:decision|approval|acceptance|adr) date|(?:decided|accepted|approved)(?: on| date| at)",
    otherDate:
      "(?:start|creation|effective|proposal|submission|publication) date|date (?:created|proposed|submitted|(?:last )?(?:updated|modified))|proposed on|revdate|last update|(?:created|published|(?:last ?)?(?:updated|modified|revised))(?: ?(?:on|at|date))?",
    changelog: "change ?log|(?:revision |status )?history",
    supersededBy: "(?:super[sc]eded|replaced|obsoleted|overridden|deprecated) by",
    supersedes: "super[sc]edes?|replaces|obsoletes",
    decision:
      "(?:the |our |final |architecture |architectural |proposed )?decisions?(?: (?:outcome|made|taken|summary|statement|and \\w+))?|outcome|resolution|(?:chosen|selected) (?:options?|approach|solution|alternative|design)",
    proposal:
      "(?:the |proposed |recommended )?(?:solution|design|approach|change)|proposal|recommendation|conclusion|what",
    summary: "summary|abstract|tl dr|overview|executive summary|y statement",
    comparison: `pros (?:and )?cons(?: of (?:the )?${OPTIONS})?|${OPTIONS} (?:analysis|comparison|details|in detail)|(?:analysis|comparison|evaluation) of (?:the )?${OPTIONS}`,
    rejected: `${DROPPED} ${OPTIONS}|${OPTIONS} (?:${CONSIDERED} (?:and |but )?)?(?:${DROPPED}|not (?:chosen|taken))|${CONSIDERED} (?:and|but) ${DROPPED}`,
    alternatives: `(?:${CONSIDERED} |possible |design |rationale (?:and )?|drawbacks (?:and )?)?alternatives?(?: (?:were |we )?${CONSIDERED})?(?: and [a-z ]+)?|(?:other|alternative|alternate) (?:${CONSIDERED} |possible )?${OPTIONS}(?: ${CONSIDERED})?`,
    options: `(?:${CONSIDERED}|possible|available|decision|solution|design|candidate|proposed) ${OPTIONS}|${OPTIONS} (?:we )?${CONSIDERED}|options|positions|candidates`,
    context: "context(?: and [a-z ]+)?|background|problem(?: statement| description| background)?|issue|motivation|why",
    other:
      "(?:positive |negative )?consequences|rationale|arguments?|implications|assumptions|constraints|decision drivers|references|links|notes|more information|related(?: \\w+)?|deciders|authors?|(?:table of )?contents",
  },
  words: {
    proposed:
      "propos(?:ed|al)|drafts?|pending|provisional|tentative|(?:in |under )?(?:review|discussion|consideration)|open|rfc|wip|tbd|(?:work )?in progress|deferred|postponed|on hold|undecided|submitted",
    active:
      "accepted|approved|adopted|implemented|implementable|decided|agreed|resolved|active|final|done|completed?|current|ratified|amended|amends|merged|committed|published|confirmed|enacted|effective|valid|in (?:force|effect|use)",
    rejected:
      "rejected|declined|withdrawn|retracted|abandoned|discarded|dropped|cancell?ed|won.?t (?:do|fix|implement)",
    retired:
      "deprecated|obsoleted?|retired|reverted|revoked|rescinded|reversed|rolled back|removed|archived?|outdated|expired|inactive|super[sc]ee?ded|replaced|overridd?en|no longer(?: \\w+)?",
    supersededBy:
      "(?:super[sc]ee?ded|replaced|obsoleted|overridd?en|deprecated)(?: on \\S+| \\([^()]*\\))?,? (?:by|with|in favou?r of)|super[sc]ee?ded\\W+see|super[sc]ee?ded(?=\\W{1,5}(?:[a-z]{2,4}\\W?)?\\d+(?![-/.]?\\d))",
    supersedes: "super[sc]ee?des|replaces|obsoletes",
    partly:
      "partial|partially|partly|in parts?|(?:parts?|portions?|sections?|aspects?|some) of|(?:section|point|clause) \\d+|only|except|regarding|with (?:respect|regard) to",
    not: "not|never",
    toBe: "to be|(?:will|would|may|might|could|should|can) be|not yet|awaiting|if|once|until",
    thisRecord: "this (?:adr|decision(?: record)?|record|rfc|kep|document|proposal)",
    filler:
      "is|was|has|have|been|a|still|but|and|now|later|then|since|afterwards|subsequently|previously|originally|initially|at first|ultimately|fully|entirely|mostly|largely|effectively|hereby|therefore|considered|on|as of",
    note: "note|update|warning|important|caution|attention|danger|info|notice|status",
    none: "n/?a|none|nothing|null|no|tbd|not applicable",
    option: "option|alternative|alt|approach|solution|proposal|variant",
    chosen: "chosen|selected|we (?:have )?(?:chose|choose|decided?|will use)",
    because: "because|since|instead of|rather than|over|in favou?r of|as it|due to",
    pros: "pros?|good|advantages?|benefits?|strengths?|positives?",
    cons: "cons?|bad|disadvantages?|drawbacks?|downsides?|weakness(?:es)?|negatives?",
    considered: `${CONSIDERED}|other`,
    template: "templates?|skeletons?",
    log: "decisions?",
  },
  writes: {
    proposed: "Proposed",
    active: "Accepted",
    rejected: "Rejected",
    retired: "Deprecated",
    supersededBy: "Superseded by $1",
    supersedes: "Supersedes $1",
    status: "Status",
    date: "Date",
    decision: "Decision",
    rejectedOptions: "Rejected Alternatives",
    update: "Update",
  },
};

const DE_CONSIDERED = "(?:betrachtete|erwogene|geprüfte|untersuchte|berücksichtigte|evaluierte|bewertete|diskutierte)";
const DE_OPTIONS = "(?:optionen|alternativen?|lösungen|lösungsalternativen|varianten|ansätze|möglichkeiten)";
/** After it "ersetzt" means "replaces", and not "replaced". */
const DE_OBJECT = ":? (?:(?:die|das|den) |adr|\\d{1,4}(?!\\d|[-.]\\d))";

const de: Language = {
  labels: {
    title: "titel",
    status: "(?:aktueller )?status|zustand",
    date: "datum|entscheidungsdatum|(?:entschieden|beschlossen) am|datum der entscheidung",
    otherDate: "(?:erstellt|aktualisiert|(?:zuletzt )?geändert)(?: am)?|stand|erstellungsdatum|letzte änderung",
    changelog: "(?:änderungs)?(?:historie|verlauf)",
    supersededBy: "(?:ersetzt|abgelöst|überholt) (?:durch|von)",
    supersedes: "ersetzt|löst ab",
    decision:
      "(?:getroffene )?entscheidung(?: und \\S+)?|entscheidungsergebnis|ergebnis(?: der entscheidung)?|beschluss|gewählte (?:option|lösung|alternative|variante)",
    proposal: "lösung|vorschlag|empfehlung|fazit",
    summary: "zusammenfassung|überblick|kurzfassung",
    comparison: `vor und nachteile(?: der ${DE_OPTIONS})?|(?:bewertung|vergleich) der ${DE_OPTIONS}`,
    rejected: `(?:verworfene|abgelehnte|nicht gewählte) ${DE_OPTIONS}`,
    alternatives: `(?:${DE_CONSIDERED} |mögliche |in betracht gezogene )?alternativen|(?:andere|weitere) ${DE_OPTIONS}`,
    options: `(?:${DE_CONSIDERED} |mögliche |in betracht gezogene )?(?:optionen|lösungsoptionen|lösungsalternativen|varianten)|${DE_CONSIDERED} ${DE_OPTIONS}`,
    context: "kontext(?: und \\S+)?|hintergrund|ausgangslage|problemstellung|(?:zur )?fragestellung",
    other:
      "(?:positive |negative )?(?:konsequenzen|folgen|auswirkungen)|begründung|annahmen|referenzen|entscheider|entscheidungstreiber|weitere informationen|inhaltsverzeichnis",
  },
  words: {
    proposed:
      "vorgeschlagen|vorschlag|entwurf|offen|ausstehend|vorläufig|zurückgestellt|vertagt|in (?:diskussion|prüfung|arbeit|bearbeitung|abstimmung)",
    active:
      "akzeptiert|angenommen|beschlossen|entschieden|genehmigt|freigegeben|umgesetzt|implementiert|bestätigt|gültig|aktiv|ergänzt|in kraft",
    rejected: "abgelehnt|verworfen|zurückgezogen|zurückgewiesen",
    retired: `veraltet|überholt|abgelöst|ersetzt(?!${DE_OBJECT})|obsolet|aufgehoben|hinfällig|ungültig|archiviert|nicht mehr \\S+`,
    supersededBy: "(?:ersetzt|abgelöst|überholt) (?:durch|von)|(?:durch|von) $1 (?:ersetzt|abgelöst)",
    supersedes: `ersetzt(?=${DE_OBJECT})|löst $1 ab`,
    partly: "teilweise|teils|in teilen|zum teil|teile? von|abschnitt|nur",
    not: "nicht|nie",
    toBe: "noch nicht|soll|kann|falls|wenn|sobald",
    thisRecord: "diese[rs]? (?:adr|entscheidung|dokument)",
    filler: "ist|wurde|wird|und|aber|jetzt|später|inzwischen|vollständig|seit|am",
    note: "hinweis|achtung|warnung|wichtig",
    none: "keine?|nichts|entfällt",
    option: "option|alternative|variante|lösung|ansatz",
    chosen: "(?:aus)?gewählte?|wir (?:wählen|entscheiden uns|haben uns)|entscheidung fiel",
    because: "weil|denn|anstatt|statt|anstelle|gegenüber|aufgrund",
    pros: "vorteile?|gut|positive?",
    cons: "nachteile?|schlecht|[ck]ontra|negative?",
    considered: `${DE_CONSIDERED}|gezogene|andere|weitere`,
    template: "vorlage",
    log: "(?:architektur|entwurfs)?entscheidungen",
  },
  writes: {
    proposed: "Vorgeschlagen",
    active: "Angenommen",
    rejected: "Abgelehnt",
    retired: "Veraltet",
    supersededBy: "Ersetzt durch $1",
    supersedes: "Ersetzt $1",
    status: "Status",
    date: "Datum",
    decision: "Entscheidung",
    rejectedOptions: "Verworfene Alternativen",
    update: "Nachtrag",
  },
};

const FR_CONSIDERED = "(?:envisagées?|considérées?|étudiées?|évaluées?|examinées?|explorées?)";
const FR_OPTIONS = "(?:options?|alternatives?|solutions?|approches?|pistes?)";

const fr: Language = {
  labels: {
    title: "titre",
    status: "statut|état",
    date: "date(?: de (?:la )?décision)?|décidée? le",
    otherDate: "date de (?:création|mise à jour)|(?:créée?|mise? à jour) le|dernière mise à jour",
    changelog: "historique",
    supersededBy: "(?:remplacée?|supplantée?) par",
    supersedes: "remplace",
    decision: `décisions?(?: (?:prise|retenue|finale|et \\S+))?|résultat de la décision|(?:${FR_OPTIONS}|choix) (?:retenue?s?|choisie?s?)`,
    proposal: "solution(?: proposée)?|proposition|recommandation",
    summary: "résumé|synthèse",
    comparison: `avantages et inconvénients(?: des ${FR_OPTIONS})?|(?:analyse|comparaison) des ${FR_OPTIONS}`,
    rejected: `${FR_OPTIONS} (?:${FR_CONSIDERED} (?:et|puis|mais) )?(?:rejetées?|écartées?|abandonnées?|non retenues?)`,
    alternatives: `alternatives(?: ${FR_CONSIDERED})?|autres ${FR_OPTIONS}(?: ${FR_CONSIDERED})?`,
    options: `${FR_OPTIONS} (?:${FR_CONSIDERED}|possibles)`,
    context: "contexte(?: et .+)?|problématique|problème",
    other:
      "conséquences(?: positives| négatives)?|justification|(?:critères|facteurs) de décision|références|liens|décideurs|plus d informations?|sommaire",
  },
  words: {
    proposed:
      "proposée?|proposition|brouillon|ébauche|provisoire|reportée?|en (?:attente|cours|discussion|revue)|à l.étude",
    active: "acceptée?|approuvée?|adoptée?|validée?|décidée?|actée?|implémentée?|appliquée?|amendée?|actif|en vigueur",
    rejected: "rejetée?|refusée?|abandonnée?|écartée?|annulée?|retirée?",
    retired: "dépréciée?|obsolète|remplacée?(?! l.adr| adr| \\d)|supplantée?|caduc|caduque|périmée?|abrogée?|archivée?",
    supersededBy: "(?:remplacée?|supplantée?|rendue? obsolète) par",
    supersedes: "remplace",
    partly: "partiellement|partielle?|en partie|partie de|uniquement|seulement",
    not: "non|pas|jamais",
    toBe: "pas encore|sera|serait|pourrait|à être|si",
    thisRecord: "(?:cette|cet|ce) (?:adr|décision|document)",
    filler: "est|a|été|et|mais|puis|désormais|maintenant|entièrement|depuis|le",
    note: "remarque|avertissement|mise à jour",
    none: "aucune?|néant|sans objet",
    option: "option|alternative|solution|approche|scénario",
    chosen: "retenue?s?|choisie?s?|nous (?:avons )?(?:choisissons|retenons|décidé|décidons)",
    because: "parce qu\\w*|car|puisque|plutôt que|au lieu d\\w*",
    pros: "avantages?|pour|bon|bien|points forts",
    cons: "inconvénients?|contre|mauvais|points faibles",
    considered: `${FR_CONSIDERED}|autres`,
    template: "modèle|gabarit",
    log: "décisions",
  },
  writes: {
    proposed: "Proposé",
    active: "Accepté",
    rejected: "Rejeté",
    retired: "Obsolète",
    supersededBy: "Remplacé par $1",
    supersedes: "Remplace $1",
    status: "Statut",
    date: "Date",
    decision: "Décision",
    rejectedOptions: "Alternatives rejetées",
    update: "Mise à jour",
  },
};

const IBERIAN_CONSIDERED = "(?:consideradas?|evaluadas?|avaliadas?|anali[sz]adas?|estudi?adas?|exploradas?)";
const ES_OPTIONS = "(?:opción|opciones|alternativas?|solución|soluciones)";

const es: Language = {
  labels: {
    title: "título",
    status: "estado(?: actual)?|estatus",
    date: "fecha(?: de (?:la )?(?:decisión|aprobación))?",
    otherDate: "fecha de (?:creación|actualización)|creado|última actualización",
    changelog: "historial(?: de cambios)?",
    supersededBy: "(?:reemplazad|sustituid|superad)[oa] por",
    supersedes: "(?:reemplaza|sustituye)(?: a)?",
    decision: `decisión(?: (?:tomada|adoptada|final|y \\S+))?|decisiones|resultado de la decisión|${ES_OPTIONS} (?:elegida|seleccionada|escogida|adoptada)`,
    proposal: "solución(?: propuesta)?|propuesta|recomendación",
    summary: "resumen",
    comparison: `(?:pros y contras|ventajas y desventajas)(?: de las ${ES_OPTIONS})?|(?:análisis|comparación) de (?:las )?${ES_OPTIONS}`,
    rejected: `${ES_OPTIONS} (?:${IBERIAN_CONSIDERED} y )?(?:descartadas?|rechazadas?)`,
    alternatives: `alternativas(?: ${IBERIAN_CONSIDERED})?|otras ${ES_OPTIONS}(?: ${IBERIAN_CONSIDERED})?`,
    options: `opciones|${ES_OPTIONS} ${IBERIAN_CONSIDERED}`,
    context: "contexto(?: y .+)?|antecedentes|problema|motivación",
    other:
      "consecuencias(?: positivas| negativas)?|justificación|referencias|enlaces|notas|decisores|más información|índice",
  },
  words: {
    proposed: "propuest[oa]|borrador|pendiente|pospuest[oa]|aplazad[oa]|en (?:revisión|discusión|progreso|evaluación)",
    active: "(?:aceptad|aprobad|adoptad|implementad|decidid|enmendad|activ)[oa]|vigente|en vigor",
    rejected: "(?:rechazad|descartad|retirad|cancelad|abandonad)[oa]",
    retired: "(?:obsolet|deprecad|reemplazad|sustituid|superad|derogad|revocad|revertid|archivad)[oa]|en desuso",
    supersededBy: "(?:reemplazad|sustituid|superad|obsolet)[oa] por",
    supersedes: "(?:reemplaza|sustituye)(?: al?)?",
    partly: "parcialmente|parcial|en parte|parte de|sólo|únicamente",
    not: "no|nunca|sin",
    toBe: "(?:aún|todavía) no|será|sería|podría|a ser",
    thisRecord: "est[ea] (?:adr|decisión|documento)",
    filler: "es|está|fue|ha|sido|queda|quedó|y|pero|ahora|luego|totalmente|desde|el",
    note: "nota|aviso|advertencia|importante|actualización",
    none: "ningun[oa]|no aplica",
    option: "opción|alternativa|solución|enfoque",
    chosen: "(?:elegid|seleccionad|escogid)[oa]s?|elegimos|decidimos|se (?:ha decidido|decide|decidió|elige)",
    because: "porque|ya que|debido a|en (?:lugar|vez) de|frente a",
    pros: "ventajas?|bueno|a favor|positiv[oa]s",
    cons: "desventajas?|contras?|inconvenientes|malo|en contra|negativ[oa]s",
    considered: `${IBERIAN_CONSIDERED}|otras`,
    template: "plantilla",
    log: "decisiones",
  },
  writes: {
    proposed: "Propuesto",
    active: "Aceptado",
    rejected: "Rechazado",
    retired: "Obsoleto",
    supersededBy: "Reemplazado por $1",
    supersedes: "Reemplaza a $1",
    status: "Estado",
    date: "Fecha",
    decision: "Decisión",
    rejectedOptions: "Alternativas descartadas",
    update: "Actualización",
  },
};

const PT_OPTIONS = "(?:opção|opções|alternativas?|solução|soluções)";

const pt: Language = {
  labels: {
    title: "título",
    status: "status|estado|situação",
    date: "data(?: d[ae] (?:decisão|aprovação))?",
    otherDate: "data de (?:criação|atualização)|criado em|última atualização",
    changelog: "histórico(?: de \\S+)?",
    supersededBy: "(?:substituíd|superad)[oa] (?:por|pel[oa])",
    supersedes: "substitui",
    decision: `decisão(?: (?:tomada|final|e \\S+))?|decisões|resultado da decisão|${PT_OPTIONS} (?:escolhida|selecionada|adotada)`,
    proposal: "solução(?: proposta)?|proposta|recomendação",
    summary: "resumo|sumário executivo",
    comparison: `(?:prós e contras|vantagens e desvantagens)(?: das ${PT_OPTIONS})?|(?:análise|comparação) das ${PT_OPTIONS}`,
    rejected: `${PT_OPTIONS} (?:${IBERIAN_CONSIDERED} e )?(?:descartadas?|rejeitadas?)`,
    alternatives: `alternativas(?: ${IBERIAN_CONSIDERED})?|outras ${PT_OPTIONS}(?: ${IBERIAN_CONSIDERED})?`,
    options: `opções|${PT_OPTIONS} ${IBERIAN_CONSIDERED}`,
    context: "contexto(?: e .+)?|problema|motivação",
    other:
      "consequências(?: positivas| negativas)?|justificativas?|referências|notas|decisores|mais informações|sumário",
  },
  words: {
    proposed:
      "propost[oa]|rascunho|pendente|adiad[oa]|provisóri[oa]|em (?:revisão|discussão|análise|andamento|avaliação)",
    active: "aceit[oae]|(?:aprovad|adotad|implementad|decidid|emendad|ativ)[oa]|vigente|em vigor",
    rejected: "(?:rejeitad|recusad|descartad|retirad|cancelad|abandonad)[oa]",
    retired: "(?:obsolet|depreciad|descontinuad|substituíd|superad|revogad|revertid|arquivad)[oa]",
    supersededBy: "(?:substituíd|superad)[oa] (?:por|pel[oa])",
    supersedes: "substitui",
    partly: "parcialmente|parcial|em parte|parte d[aeo]|apenas|somente",
    not: "não|nunca",
    toBe: "ainda não|será|seria|poderá|a ser|aguardando",
    thisRecord: "es[st][ea] (?:adr|decisão|documento)",
    filler: "é|está|foi|e|mas|agora|depois|totalmente|desde|em",
    note: "nota|aviso|atenção|importante|atualização",
    none: "nenhuma?|não se aplica",
    option: "opção|alternativa|solução|abordagem",
    chosen: "(?:escolhid|selecionad)[oa]s?|escolhemos|decidimos|optamos",
    because: "porque|pois|devido a|em vez de|ao invés de",
    pros: "vantage(?:m|ns)|prós|bom|positiv[oa]s",
    cons: "desvantage(?:m|ns)|contras?|ruim|negativ[oa]s",
    considered: `${IBERIAN_CONSIDERED}|outras`,
    template: "modelo",
    log: "decisões",
  },
  writes: {
    proposed: "Proposto",
    active: "Aceito",
    rejected: "Rejeitado",
    retired: "Obsoleto",
    supersededBy: "Substituído por $1",
    supersedes: "Substitui $1",
    status: "Status",
    date: "Data",
    decision: "Decisão",
    rejectedOptions: "Alternativas rejeitadas",
    update: "Atualização",
  },
};

const JA_CONSIDERED = "(?:検討|考慮|比較)(?:した|された)";
const JA_OPTIONS = "(?:代替案|代案|選択肢|候補|オプション|案)";

const ja: Language = {
  labels: {
    title: "タイトル|題名",
    status: "ステータス|ステイタス|状態",
    date: "日付|日時|決定日|承認日|採用日",
    otherDate: "(?:作成|提案|起票|(?:最終)?更新)日時?",
    changelog: "(?:変更|更新|改訂)?履歴",
    supersededBy: "後継(?: ?adr)?|置き?換え?先",
    supersedes: "置き?換え?(?:元|対象)",
    decision: `(?:意思)?決定(?:事項|内容|結果|と理由)?|結論|(?:採用|選択)(?:した|された)?${JA_OPTIONS}`,
    proposal: "解決策|提案内容|方針",
    summary: "概要|要約|サマリー?",
    comparison: `各?${JA_OPTIONS}の(?:比較|評価|長所と短所|メリット ?と?デメリット)`,
    rejected: `(?:棄却|却下|不採用)(?:した|された|とした|にした|の)?${JA_OPTIONS}|(?:採用しなかった|見送った)${JA_OPTIONS}`,
    alternatives: `(?:${JA_CONSIDERED})?(?:代替案|代案)(?:の検討)?|(?:${JA_CONSIDERED})?(?:その)?他の${JA_OPTIONS}`,
    options: `${JA_CONSIDERED}${JA_OPTIONS}|選択肢|候補`,
    context: "(?:背景|コンテキスト|コンテクスト|文脈)(?:と.+)?|課題|経緯",
    other: "影響|結果|帰結|根拠|理由|参考(?:資料|文献)?|関連|備考|決定者|目次",
  },
  words: {
    proposed: "提案(?:中|済み?)?|検討中|議論中|レビュー中|草案|下書き|ドラフト|保留|未定|(?:承認|レビュー)待ち",
    active: "(?:採用|採択|承認|受理|決定|確定|合意|実装)(?:済み?)?|有効",
    rejected: "却下|棄却|不採用|否決|拒否|取り?下げ|撤回|見送り",
    retired: "廃止(?:済み?)?|非推奨|置き?換え?(?:済み?|られ)?|失効|無効|廃案|破棄",
    supersededBy:
      "$1(?:によって|により|に|で)(?:置き?換え?|代替|廃止|上書き)|(?:置き?換え?|廃止)(?:済み?)?(?=\\W{1,4}adr)",
    supersedes: "$1を(?:置き?換え?|廃止)",
    partly: "一部|部分的|のみ|だけ",
    not: "不|非",
    toBe: "未|予定",
    thisRecord: "(?:この|本) ?(?:adr|決定|文書|ドキュメント)",
    filler: "は|現在|すでに|既に|されました|された|されています|です|ました",
    note: "注意|注記|注|警告|重要",
    none: "なし|無し|該当なし",
    option: "選択肢|代替案|オプション|候補|案",
    chosen: "採用|採択|選択した",
    because: "なぜなら|理由",
    pros: "メリット|長所|利点|良い点",
    cons: "デメリット|短所|欠点|悪い点|(?:却下|棄却|不採用の?)理由",
    considered: "検討|考慮|他の|代替案",
    template: "テンプレート|雛形",
    log: "意思決定(?:記録)?|決定記録",
  },
  writes: {
    proposed: "提案中",
    active: "承認済み",
    rejected: "却下",
    retired: "廃止",
    supersededBy: "$1 により置き換え",
    supersedes: "$1 を置き換える",
    status: "ステータス",
    date: "日付",
    decision: "決定",
    rejectedOptions: "却下した案",
    update: "追記",
  },
};

const ZH_CONSIDERED = "(?:考虑|考慮|评估|評估)[过過]?的?";
const ZH_OPTIONS = "(?:方案|选项|選項)";

const zh: Language = {
  labels: {
    title: "标题|標題",
    status: "(?:当前|决策)?状态|狀態",
    date: "(?:决策|决定|決策)?(?:日期|时间|時間)",
    otherDate: "(?:创建|建立|提出|(?:最后)?更新)(?:日期|时间|時間)?",
    changelog: "(?:变更|修订|變更|修訂)(?:记录|历史|記錄|紀錄)",
    supersededBy: "被(?:取代|替代)于?",
    supersedes: "取代|替代",
    decision: `(?:最终|最終)?(?:决定|决策|決定|決策)(?:结果|結果|内容)?|决议|结论|結論|(?:选定|选择|选中|采用)的?${ZH_OPTIONS}`,
    proposal: "解决方案|解決方案|方案|建议",
    summary: "摘要|概述|概要",
    comparison: `各?${ZH_OPTIONS}的?(?:对比|比较|比較|优缺点|優缺點|利弊)`,
    rejected: `(?:被|已)?(?:否决|否決|拒绝|拒絕|放弃|排除|未采纳|未采用)的?(?:备选|替代)?${ZH_OPTIONS}`,
    alternatives: `(?:${ZH_CONSIDERED})?(?:替代|其他|其它|备选|備選)${ZH_OPTIONS}`,
    options: `(?:${ZH_CONSIDERED}|候选|候選|可选|可選)${ZH_OPTIONS}|选项|選項`,
    context: "(?:背景|上下文)(?:[与和與].+)?|问题(?:陈述|描述)?|問題|动机",
    other: "后果|後果|影响|影響|理由|参考(?:资料)?|相关(?:文档)?|决策者|决策驱动因素|目录|目錄",
  },
  words: {
    proposed: "已?(?:提议|提議|提案|提出)中?|草案|草稿|待定|拟议|搁置|暂缓|(?:讨论|討論|评审|审核)中",
    active: "已?(?:采纳|採納|采用|採用|接受|批准|通过|通過|生效|实施|實施|实现|落地|决定|确认|确定|完成)|有效",
    rejected: "已?被?(?:拒绝|拒絕|否决|否決|驳回|撤回|放弃|取消)",
    retired:
      "已?被?(?:作废|作廢|废弃|廢棄|弃用|棄用|废止|废除|过时|過時|失效|撤销|归档)|(?:已被?|被)(?:取代|替代|替换)",
    supersededBy: "已?[由被]$1所?(?:取代|替代|替换)|(?:已被?|被)(?:取代|替代)",
    supersedes: "(?:取代|替代)了?(?= ?(?:adr|\\d))",
    partly: "部分|局部|仅|僅",
    not: "不予?",
    toBe: "尚未|未|待|将|將",
    thisRecord: "[本此该] ?(?:adr|决策|决定|決策|文档|记录)",
    filler: "现已|已经|现|已",
    note: "注意|警告|说明|注",
    none: "无|無|暂无",
    option: "(?:备选|替代)?方案|选项|選項",
    chosen: "采纳|採納|采用|選定|选定|选中|选择|已选",
    because: "因为|因為|由于|而不是|而非",
    pros: "优点|優點|优势|好处",
    cons: "缺点|缺點|劣势|不足|(?:否决|拒绝|放弃)(?:原因|理由)",
    considered: "考虑|考慮|评估|其他|其它|替代|备选|備選",
    template: "模板|範本",
    log: "(?:架构)?决策(?:记录)?|決策(?:記錄)?",
  },
  writes: {
    proposed: "提议中",
    active: "已接受",
    rejected: "已拒绝",
    retired: "已弃用",
    supersededBy: "被 $1 取代",
    supersedes: "取代 $1",
    status: "状态",
    date: "日期",
    decision: "决策",
    rejectedOptions: "被否决的方案",
    update: "更新",
  },
};

/** By language tag, which also gives the names of the months. To add a language, add its entry. */
export const LANGUAGES: Record<string, Language> = { en, de, fr, es, pt, ja, zh };

/** "Status" in languages that have no entry, so that a status which we cannot read does not pass for none. */
export const STATUS_IN_OTHER_LANGUAGES =
  "stato|estat|stare|starea|toestand|tilstand|tillstånd|staða|tila|olek|staatus|statuss|statusas|būsena|stan|stav|stanje|állapot|státusz|durum|durumu|egoera|hali|trạng thái|tình trạng|статус|состояние|стан|състояние|стање|κατάσταση|სტატუსი|상태|현황|สถานะ|स्थिति|অবস্থা|الحالة|حالة|وضعیت|סטטוס|מצב";
