/** What may follow each letter in a word: the pairs that make up over 97% of those in technical English. */
const FOLLOWERS = new Map(
  `a:bcdfgiklmnprstuvxy b:aeilorsuy c:acehiklorstuy d:adeilorsuy e:abcdefgijlmnpqrstvwxy f:aefilortuy g:aeghilnorsu
  h:aeiortu i:abcdefglmnoprstvxz j:eos k:eis l:adeilopstuvy m:abeimopsu n:acdefgiklnostuvy o:abcdfgiklmnoprstuvw
  p:aehiloprstu q:u r:acdefgiklmnoprstuvy s:acefhiklopstuwy t:acehilorstuy u:abcdegilmnprst v:aeio w:aehinors x:ceipt
  y:einps z:ei`
    .split(/\s+/)
    .map((row) => row.split(":") as [string, string]),
);

const STANDARDS = `aes argon ascii base bcrypt bip blake brainpoolp bytes chacha char curve des dilithium ec ecdh ecdsa
  ed erc es fido fips float hkdf hmac hs ietf int iso jwt kem kyber md nist nistp nvarchar oauth oidc pbkdf pkcs poly prime
  ps rfc ripemd rs rsa salsa saml scram scrypt secp sha sig ssl string tls uint ulid utf uuid varchar x xchacha xsalsa`;
const UNITS = "[nmµ]?s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|[kmg]i?b?|bits?|bytes?|chars?|characters?";
/** A numbered standard or a quantity: `Ed25519`, `UUIDv4`, `SHA-256`, `400ms`, `12-64`. */
const TERM = new RegExp(
  `^(?:(?:${STANDARDS.split(/\s+/).join("|")})-?v?\\d{1,5}(?:[a-z]{1,3}\\d?|url)?)+$|` +
    `^(?:min|max|p)?\\d{1,6}(?:${UNITS}|digits?|words?|px|r?em|x)$`,
  "i",
);
const ABBREVIATION =
  /^(?:pbkdf|hkdf|ecdsa|aws|gcp|gcm|cbc|csrf|html|sql|xml|https?|jw[tkse]|json|hmac|kms|oauth|pkc[se]|ssh|ssl|tls|url|uuid|db|id)$/i;

/** Where a value is kept, or a stand-in for it. */
const REFERENCE = new RegExp(
  [
    /^\$(?:[{(]|env:|[A-Z_][A-Z\d_]*\b|[a-z_]+\d?(?:$|->)|(?:2[aby]|argon2\w*|scrypt|pbkdf2[\w-]*|apr1|\d)\$)/,
    /^(?:[#%]?\{[{\w.]*(?:$|[}:|( ])|<[\w-]*(?:$|>)|%(?:\w+%|\(\w+\)|env\()|\[(?:REDACTED|PURGED)\]|\(PURGED\)|ENC[[(])/,
    /^(?:[a-z][a-z\d+.-]{1,20}:\/\/|(?:arn|urn|vault|env|file|ref|ssm|keyring|sha\d+):|[a-z]+\/[\w.-]+\/[\w./#-]+$)/,
    /^(?:[~.]{0,2}\/[a-z.][a-z\d._-]*(?:\/|$)|[A-Z]:\\|#[\da-fA-F]{6}$|[\w.+-]+@[a-z-]+\.[a-z.]+$)/,
    /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[xX*•]{5}/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** A call, a type, an index or a path through objects: `read(2)`, `Vec<u8>`, `&[u8]`, `color.blue.500`. */
const CODE =
  /^[&*!@([]*[A-Za-z_$][\w$]*(?:(?:::|->|\??\.)[\w$-]+)*[(<[]|^[&*]?\[|^[A-Za-z_][\w-]*(?:(?:::|\??\.)[\w-]+)+$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Each part has a vowel and three letters or more. */
const CAMEL_CASE =
  /^(?=[a-z]*[aeiouy])[a-z]{3,12}(?:(?=[A-Z][a-z]*[aeiouy]|[AEIOU])[A-Z][a-z]{2,12})+$|^(?:(?=[A-Z][a-z]*[aeiouy]|[AEIOU])[A-Z][a-z]{2,12}){2,}$/;
const NAMES_A_SECRET = /(?:^|[-_./:])(?:secrets?|credentials?|creds|passwords?|keys?|tokens?|vault|tls)(?:$|[-_./:])/i;

function isWord(letters: string): boolean {
  if (ABBREVIATION.test(letters)) return true;
  const word = letters.toLowerCase();
  let rarePairs = 0;
  for (let at = 1; at < word.length; at++)
    if (!FOLLOWERS.get(word.charAt(at - 1))?.includes(word.charAt(at))) rarePairs++;
  // Long words of other languages have several.
  return word.length >= 3 && rarePairs <= word.length * (word.length < 8 ? 0.2 : 0.34);
}

/** Whether less than three fifths of it are words, as split by letter case. A number counts as one character. */
function isWordless(text: string): boolean {
  if (CAMEL_CASE.test(text)) return false;
  let [inWords, outside] = [0, 0];
  for (const part of text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\w./:-]/g) ?? []) {
    if (/\d/.test(part)) outside++;
    else if (isWord(part)) inWords += part.length;
    else outside += part.length;
  }
  return inWords < 1.5 * outside;
}

function piecesOf(value: string): string[] {
  return value.match(/[A-Za-z\d]+/g) ?? [];
}

/** Whether it has `length` letters and digits in a row that are no words, number or name of a standard. */
export function hasRandomRun(value: string, length: number): boolean {
  return piecesOf(value).some(
    (piece) =>
      piece.length >= length &&
      /[a-z]/i.test(piece) &&
      !TERM.test(piece) &&
      (/^[\da-f]{16,}$/i.test(piece) || isWordless(piece)),
  );
}

/** Whether a machine seems to have made it. */
export function looksGenerated(value: string): boolean {
  if (REFERENCE.test(value)) return false;
  return hasRandomRun(value, CODE.test(value) ? 12 : 8) || isNoise(value) || UUID.test(value);
}

/** Letters, digits and symbols, all mixed. */
function isNoise(value: string): boolean {
  const hasAll = [/[a-z]/, /[A-Z]/, /\w[!@#$%^&*+~]+\w/].every((kind) => kind.test(value));
  return value.length >= 10 && hasAll && !piecesOf(value).some((piece) => TERM.test(piece)) && isWordless(value);
}

/** Whether a person or a machine seems to have made it up: `hunter22`, but not `argon2id` or `db1-credentials`. */
export function looksChosen(value: string): boolean {
  if (looksGenerated(value)) return true;
  if (value.length < 6 || REFERENCE.test(value) || !/[a-z]/i.test(value)) return false;
  // A call or a type ends with its bracket, or goes on after a space or a quotation mark.
  if (CODE.test(value) && !/[)>\]][A-Za-z\d]/.test(value)) return false;
  // A type such as `Uint8Array` is a term and a word.
  const pieces = piecesOf(value.replace(/(?<=\d)(?=[A-Z][a-z])/g, " "));
  const isPlain = pieces.every((piece) => piece.length <= 4 || TERM.test(piece) || /^[a-z]*\d*$/i.test(piece));
  const isTerm = pieces.some((piece, at) => TERM.test(piece) || TERM.test(piece + (pieces[at + 1] ?? "")));
  const isName = pieces.length > 1 && /^[\w./:-]+$/.test(value) && (NAMES_A_SECRET.test(value) || value.includes("/"));
  if (isPlain && (isTerm || isName || /^[<>=≥~]*v?\d[\d.,+–-]*[+–-][a-z-]+$|^\d{4}-\d\d-\d\d/.test(value)))
    return false;
  return /\d|[a-z][!@#$%^&*]+[a-z]/i.test(value) && !/^1password/i.test(value);
}
