import { stem } from "porter2";

// A small store has too few documents to find out by counting which words are common.

/** English words that carry grammar and no subject. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a an the this that these those some any each every all both either neither no none other another such same own
  i me my we us our ours you your yours he him his she her it its itself they them their themselves one ones
  someone anyone everyone something anything everything nothing somewhere anywhere everywhere
  who whom whose which what whatever when whenever where wherever why how whether
  am is are was were be been being do does did doing done have has had having get gets got
  can could may might must shall should will would let lets please
  not cannot cant couldnt dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt wont wouldnt shouldnt
  and or but nor so yet if then else than because since as while although though unless until once however
  about above across after against along among around at before behind below between by down during for from in inside
  into of off on onto out over per through to towards under up upon via with within without
  again already also always ever never even here there just now often only quite rather really still too very
  few less many more most much several instead etc eg ie`.split(/\s+/),
);

/** What follows one of these is no name: nobody says "the Kafka" as they say "the logs". */
export const POINTING_WORDS: ReadonlySet<string> = new Set(
  "a an the this that these those some any all another my our your its their it them me us".split(" "),
);

/**
 * Verbs of looking, running and mending. Their object is there already, so "check logs" means "check the logs". Verbs
 * that can bring something in or take it away, such as "use", "add", "install" and "drop", are not among them.
 */
export const UPKEEP_VERBS: ReadonlySet<string> = new Set(
  `check inspect review read show list print view see open find search explain describe summarize summarise
  analyze analyse investigate debug verify test
  run rerun retry start restart stop kill compile rebuild regenerate commit push pull merge rebase
  fix repair resolve clean clear reset tidy format lint refactor update bump`.split(/\s+/),
);

/** Stems of general English and of the words in which any piece of work is asked for, whatever its subject. */
export const EVERYDAY_STEMS: ReadonlySet<string> = new Set(
  `add allow apply ask begin break bring build call change check come commit continue create edit end ensure explain fail
  feel find finish fix follow give go happen help hold implement improve include keep know leave like look made make mean
  move need open pass pick put read remove replace return run say see seem set show start stop switch take tell think try
  turn update use want work write
  case code example fact file idea issue kind line lot name number part place point problem project reason side step
  stuff thing time today way
  ahead back bad best better big current different easy fine first good great high large last later little long low
  main maybe new next ok okay old possible quick right second simple small sure thanks two three well wrong yes`
    .split(/\s+/)
    .map(stem),
);
