// Written by scripts/fit-strength.ts.

/** Stems, by the number of commit messages of which one holds them. */
const ONE_IN = {
  4: `add fix`,
  8: `chang merg remov request test updat use`,
  16: `0 1 2 ad code file import name new pull refactor releas set upgrad`,
  32: `3 4 5 action allow branch build case changelog check comment commit configur creat default
    disabl doc enabl error field handl implement improv list log make manag messag method model
    move need option renam run support type user version`,
  64: `6 7 8 api app appli auto avoid back base bump call caus chore ci class command config consist
    content context correct current custom data delet depend document duplic edit except exist
    export fail filter first format function generat github group id includ index instal introduc
    issu job keep key label link local logic match migrat miss modul non number open order org
    part pass path polici prevent project refer relat replac requir resourc result return rule
    search select separ servic singl skip state store string tabl task templat time unus url valid
    valu variabl work`,
  128: `10 11 12 13 9 access account activ addit address adjust admin adr annot applic assert authent
    automat avail better bind block bug button cach channel clean cleanup client close collect
    com common compon condit contain control convert copi core cover coverag creation date debug
    deploy deprec descript detail dev differ direct display domain download drop e2e elasticsearch
    empti end enhanc ensur entri env event exampl exclud execut explicit extens extern extra extract
    factori failur feat featur fetch find flag follow full handler helper ignor imag info inform
    initi input instanc integr interfac invalid json last latest lead level like limit line load
    longer made main manual map mark md metadata metric modifi multipl note object oidc old oper
    optim origin output overrid packag page paramet pattern perform pipelin plugin pr present previous
    process properti provid push queri re read readm reduc redund reli render report reset resolv
    respons reus revert review right rout s s3 save script section secur see server setup share
    show simplifi size sort sourc spec specif split start status step storag style switch system
    tag take text track translat tri two typo ui unit upload upstream usag util view warn way well
    write wrong x xml yaml`,
  256: `14 15 16 17 18 20 21 22 25 30 abl abstract accept accord actual align appear argument array
    assign associ attempt attribut audit auth awar basic behavior behaviour boolean bootstrap bot
    broken bucket builder bundl c catch checkout clarifi clear cli column compat compil complet
    conflict consol constant count cpu csv d dashboard dead declar defin definit deliveri detect
    develop directori docker due element email encod endpoint enforc expect expos extend fals fast
    feedback final focus folder forc form forward found generic git given hash head header help
    html http hub identifi increas inject instruct intern io item java languag layout left legaci
    librari lint listen locat long matcher max minor mode multi namespac nest next node notic notif
    null otherwis overview param pars password patch permiss pin place platform port posit possibl
    post pre prefix prepar preserv preview privat problem product proper proxi public publish readabl
    real receiv record redirect reflect registr reject relev remain repo repositori rest restor
    restrict rework rewrit role root row schema scope sdk second seem send session small space
    specifi standard statement static stream structur success suggest suit sync tab theme timeout
    titl token tool top trail trigger true unnecessari v2 v3 var verifi visibl web word workflow
    wrap`,
  512: `100 19 2021 23 24 26 27 28 31 32 33 35 abil adapt administr alert altern anymor append approach
    architectur area artifact async attach author aw away b bin bit bodi bound break bring built
    caller cancel carri chain charact checkbox choos clariti click clone cluster combin come complex
    compos composit comput concurr confirm connect consid constraint consum continu contribut convent
    convers cooki cost cross css databas day db delimit describ destin determin diagnost diff dir
    dispatch dns dockerfil doubl dri dropdown dynam e easi easier easili effect embed emit enough
    entiti enum environ equal evalu eventu exact expand experi explain fall fallback faster filenam
    flaki flow fork framework fulli further futur general get gh global go good googl guard guid
    happen hard hardcod health high hint histori hit hook host ident immut impact incorrect indent
    indic individu init inlin interv invok isol iter js kind know known later least leav length
    licens live loader lock logger login look lookup loop m machin mail maintain manifest marker
    master mean mechan memori mention minim mock mod monitor navig necessari net network normal
    occur opt outdat overwrit owner parallel parent parser parti partial past period persist pick
    placehold point pointer popul postgr practic prefer presenc probe produc profil progress prompt
    propag put queue quick r rang rate reader reason rebas recent recipi recommend redi reenabl
    refresh regex regist remot reorder repeat resolut respect restart retain retriev revers roll
    runner runtim safe scan scenario schedul secret selector self serial short side sign silent
    simpl site slight snapshot solut speed stabil stabl stack stage startup stop strategi strip
    sub subscript summari sure syntax t taken target temporari term termin third three throw todo
    togeth toggl total trace transact transform transit treat tree turn tweak under unexpect uniqu
    unknown uri v1 v4 v6 various vulner wait want webhook welcom whitespac whole width window wire
    worker wrapper yml`,
};

/** The share of the commit messages of software work at large that hold a stem. */
export const WORK_WORDS: ReadonlyMap<string, number> = new Map(
  Object.entries(ONE_IN).flatMap(([count, stems]) => stems.split(/\s+/).map((stem) => [stem, 1 / Number(count)])),
);
