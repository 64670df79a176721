// Bytes to text, by the browser's decoders. The command line's would add a third to the size of the page.

/** The usual encodings of old board files and game records, each with the languages that make it the likeliest. */
const LEGACY: [string, RegExp][] = [
  ["big5", /^zh-(TW|HK|MO|Hant)/i],
  ["gbk", /^zh/i],
  ["shift_jis", /^ja/i],
  ["euc-jp", /^ja/i],
  ["euc-kr", /^ko/i],
];
const WIDE = ["utf-16le", "utf-16be"];

function strictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** In the encoding that an SGF record names, if the browser knows it. */
function asDeclared(bytes: Uint8Array): string | undefined {
  const name = /[(;\]]\s*CA\s*\[([^\]]{1,40})\]/.exec(new TextDecoder("windows-1252").decode(bytes))?.[1];
  return name && !/^utf-?16/i.test(name) ? strictly(bytes, name) : undefined;
}

/** Nothing for binary data. A guess is the encoding under which most rows are certain. */
export function decode(
  bytes: Uint8Array,
  certainRows: (text: string) => number,
): { text: string; guessed?: string } | undefined {
  const isWide = bytes.includes(0);
  const marked = WIDE[["255,254", "254,255"].indexOf(bytes.subarray(0, 2).join())];
  const text = marked ? strictly(bytes, marked) : isWide ? undefined : (strictly(bytes, "utf-8") ?? asDeclared(bytes));
  if (text !== undefined) {
    return text.includes("\0") ? undefined : { text };
  }
  const likely = LEGACY.filter(([, language]) => language.test(navigator.language));
  const names = (encodings: typeof LEGACY) => encodings.map(([name]) => name);
  const guesses = (isWide ? WIDE : [...names(likely), "windows-1252", ...names(LEGACY)]).flatMap((guessed) => {
    const text = strictly(bytes, guessed);
    return text === undefined ? [] : [{ text, guessed, rows: certainRows(text) }];
  });
  const [best] = guesses.sort((one, other) => other.rows - one.rows);
  return isWide && !best?.rows ? undefined : best;
}
