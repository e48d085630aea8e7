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

/**
 * The like in German, Dutch, the Nordic languages, French, Spanish, Portuguese, Italian, Polish and Russian. Those that
 * mean something to a programmer, such as "os" and "ci", are left out.
 */
export const FOREIGN_FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `der die das den dem des ein eine einen einem einer eines ich du er sie es wir ihr uns mir mich sich mein unser unsere
  dies diese dieser dieses ist sind war wird werden hat haben kann soll muss nicht kein keine und oder aber weil dass wenn
  wie auch noch nur bitte mit von vom zu zum zur auf aus bei für im nach über um
  de het een ik je jij wij ze zij dit dat deze zijn wordt niet geen en maar voor van met op naar te aan bij ook
  ett det denna detta jag jeg vi är inte ikke och og att som på för till til av af med
  le la les un une au aux ce cet cette ces il elle ils nous vous mon ma mes sa notre nos votre leur est sont ne pas et ou
  mais que qui dans sur pour par avec sans à
  el los las lo una unos unas del al este esta esto estos ese esa yo él ella se su sus mi nuestro nuestra son está hay
  y o pero por para con sin como más
  uma da dos na nas ao pelo pela isso isto eu ele ela nós seu sua é são não e em sem
  gli uno di della dello dei delle degli nel nella sul sulla alla questo questa noi è sono che
  się nie jest są w z ze od dla że czy jak oraz ale
  и в во не на с со к по из за от для о что это этот эта как но или я мы вы он она они его их бы же`.split(/\s+/),
);

/** Stems of general English and of the words in which any piece of work is asked for, whatever its subject. */
export const EVERYDAY_STEMS: ReadonlySet<string> = new Set(
  `add allow appli ask begin break bring build call chang check come commit continu creat edit end ensur explain fail
  feel find finish fix follow give go happen help hold implement improv includ keep know leav like look made make mean
  move need open pass pick put read remov replac return run say see seem set show start stop switch take tell think tri
  turn updat use want work write
  case code exampl fact file idea issu kind line lot name number part place point problem project reason side step
  stuff thing time today way
  ahead back bad best better big current differ easi fine first good great high larg last later littl long low
  main mayb new next ok okay old possibl quick right second simpl small sure thank two three well wrong yes`.split(
    /\s+/,
  ),
);
