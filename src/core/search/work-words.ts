// Written by scripts/fit-strength.ts.

/** Stems, by the number of commit messages of which one holds them. */
const ONE_IN = {
  4: `add fix`,
  8: `chang remov test updat use`,
  16: `1 ad changelog check code file move name new refactor releas set upgrad`,
  32: `0 2 3 action allow app appli base build case comment commit configur creat default delet doc
    enabl error field handl implement improv issu list log make manag messag method migrat miss
    model need option order polici renam replac run string support templat type user version`,
  64: `4 5 6 addit api avoid back better call caus class command condit config consist content context
    copi correct current custom data depend disabl document duplic e2e edit empti event except
    exist export extern extract fail featur fetch filter first flag format function generat group
    id import includ index initi instal introduc keep key label line link local logic main map
    match modul non number open org page part pass path prevent project re read refer relat request
    requir resourc result return rule script search select separ servic singl skip sourc start
    state store switch tabl task time unit unus url valid valu variabl warn work`,
  128: `10 11 12 13 7 8 9 access account activ address adjust admin adr annot applic argument assert
    assign authent automat avail bind block branch bug builder bump button cach channel ci clean
    cleanup clear client collect com common compon constant contain control convert core cover
    coverag creation date deploy deprec descript detail dev differ direct directori display domain
    download drop end enforc enhanc ensur entri env exampl exclud execut expect explicit extens
    extra factori failur feat find follow full github handler helper ignor imag increas inform
    inject input integr interfac intern invalid item java job json languag last latest lead level
    like limit load longer made manual mark md merg metadata metric modifi multipl namespac note
    object oidc old oper optim origin output overrid packag paramet pars pattern perform pipelin
    plugin pr pre prepar present previous process proper properti provid pull push queri readm
    reduc redund reli render report reset respons restor reus revert review right rout s s3 save
    schema section secur server setup share show simplifi size sort spec specif split status step
    storag style suggest system tag take text translat tri two typo ui usag util view way well
    write wrong x xml yaml`,
  256: `14 15 16 17 18 19 20 21 22 30 abil abl abstract accept accord actual adapt appear array artifact
    associ attach attempt attribut audit auth author auto awar basic behavior behaviour bodi boolean
    bootstrap bot break broken bundl c checkout clarifi cli close column compat compil complet
    compos conflict connect consid contribut convent count cpu css csv d dashboard dead debug declar
    defin definit deliveri detect develop docker due elasticsearch element email encod endpoint
    exact expand expos extend fals fast feedback final focus folder forc form forward found futur
    generic git given global guard hash head header help hide hook html http hub identifi incorrect
    info inlin instanc instruct io later layout left librari lint loader locat long lookup maintain
    marker master matcher max mechan memori minor mock mode multi nest next node notic notif null
    otherwis param parent password patch permiss persist pin place port posit possibl post prefix
    preserv preview privat problem product proxi public publish r rang readabl reader real receiv
    recent record redi redirect reflect regist registr reject relev remain reorder repo repositori
    resolv rest restrict retriev rework rewrit role root row schedul scope second secret see seem
    send serial session side silent simpl small snapshot space specifi standard statement static
    stop stream structur success suit sync tab temporari theme throw timeout titl token tool top
    track trail tree trigger true unknown unnecessari upload upstream v2 v3 var verifi visibl visual
    web welcom word workflow wrap yml`,
  512: `100 2021 23 24 25 26 27 28 31 32 33 500 accident administr affect aggreg alert align altern
    anymor append approach architectur area asset async autom aw away b bad bin bit blank bound
    box bring bucket built bypass calcul callback caller cancel carri catch central cf chain charact
    checkbox choos chore clariti click cluster combin come compar complex composit comput concurr
    confirm consol constraint construct consum continu convers cooki cost coupl cross cycl databas
    day db dedic delay delimit describ design destin determin diagnost diff dir dispatch distribut
    dns dockerfil doubl dri dropdown dynam e easi easier easili edg editor effect embed engin enough
    entir entiti enum environ equal evalu eventu exit expir explain fall fallback faster filenam
    fill fixup flaki flow fork framework fulli further general get go good googl guid happen hard
    hardcod health high highlight hint histori hit host ident immut impact inconsist indent indic
    individu init insert int invok ip isol iter js junit keyword kind know known larg layer leak
    least leav legaci length letter licens listen live lock logger login look loop m machin magic
    mail major manifest mean mention minut mirror mix mod monitor n navig necessari negat net network
    newli normal notifi o occur older opt outdat overview overwrit owner parallel parser parti
    partial past period pick placehold plain plan platform point pointer popul postgr potenti practic
    prefer presenc print prior probe produc profil progress prompt propag put queue quick quot
    random rate reason rebas recipi recommend reenabl referenc refin refresh regex remot repeat
    repres resolut respect restart retain revers revis roll round runner runtim safe scan scenario
    selector self sens sequenc shellcheck shift short sign similar site slight solut solv special
    speed sql stabl stack stage startup strip sub subject subscript succeed suffix summari sure
    swap synchron syntax t taken target term termin thing third three timestamp todo togeth toggl
    total trace transact transform transit treat turn tweak under unexpect uniqu uri useless v1
    v4 v6 variant various verbos verif vs vulner w wait want webhook whitespac whole window wire
    worker wrapper zero`,
};

/** The share of the commit messages of software work at large that hold a stem. */
export const WORK_WORDS: ReadonlyMap<string, number> = new Map(
  Object.entries(ONE_IN).flatMap(([count, stems]) => stems.split(/\s+/).map((stem) => [stem, 1 / Number(count)])),
);
