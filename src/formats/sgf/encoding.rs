//! The encoding that a record names in `CA`.
//!
//! It decides more than the spelling of names. In Shift_JIS, GBK and Big5 a letter can end in the byte of `\` or
//! `]`, so a wrong decoding moves the end of a comment.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8};

/// The longest name that is looked for between the brackets.
const LONGEST_NAME: usize = 40;

/// A record's text in the encoding that it names, with a replacement character for each bad byte. Nothing if it
/// names none that is known, if it has since been saved as UTF-8, or if too many bytes contradict the name.
pub(crate) fn in_declared_encoding(bytes: &[u8]) -> Option<String> {
    let encoding = memchr::memmem::find_iter(bytes, b"CA").find_map(|at| declared_at(bytes, at))?;
    if encoding != ISO_2022_JP && str::from_utf8(bytes).is_ok() {
        return None;
    }
    let text = encoding.decode_without_bom_handling(bytes).0;
    let bad = text.matches(char::REPLACEMENT_CHARACTER).count();
    let sound = text.chars().filter(|character| !character.is_ascii()).count() - bad;
    (bad <= 1 + sound / 2).then(|| text.into_owned())
}

/// The encoding that is named by the `CA` at this offset, if that is the property.
fn declared_at(bytes: &[u8], at: usize) -> Option<&'static Encoding> {
    bytes[..at].trim_ascii_end().last().filter(|before| b"(;]".contains(before))?;
    let value = bytes[at + 2..].trim_ascii_start().strip_prefix(b"[")?;
    let end = value.iter().take(LONGEST_NAME).position(|&byte| byte == b']')?;
    named(&value[..end]).filter(|&encoding| encoding.is_ascii_compatible() || encoding == ISO_2022_JP)
}

/// The web's labels, the names that Windows and Java use, and either with other punctuation.
fn named(name: &[u8]) -> Option<&'static Encoding> {
    let bare: String = name
        .iter()
        .map(|&byte| char::from(byte.to_ascii_lowercase()))
        .filter(char::is_ascii_alphanumeric)
        .collect();
    let code_page = ["cp", "ms", "windows", "ibm"].iter().find_map(|prefix| bare.strip_prefix(prefix));
    Encoding::for_label(name).or_else(|| match code_page.unwrap_or(&bare) {
        "932" | "943" | "31j" | "shiftjis" | "shiftjis2004" | "shiftjisx0213" => Some(SHIFT_JIS),
        "936" | "54936" | "euccn" | "gb" => Some(GBK),
        "949" | "uhc" | "euckr" | "ksc5601" => Some(EUC_KR),
        "950" | "big5hkscs" => Some(BIG5),
        "20932" | "51932" | "eucjp" | "ujis" => Some(EUC_JP),
        "50220" | "iso2022jp" | "jis" => Some(ISO_2022_JP),
        "65001" => Some(UTF_8),
        other => [bare.clone(), format!("cp{other}")]
            .iter()
            .find_map(|label| Encoding::for_label(label.as_bytes())),
    })
}
