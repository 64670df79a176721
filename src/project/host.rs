//! Which files are written in another language.

use std::path::Path;

/// The extensions of Markdown and of well-known programming languages, in order.
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "adb", "ads", "asm", "awk", "bash", "bat", "c", "c++", "cc", "cjs", "clj", "cljc", "cljs", "cmd", "coffee", "cpp",
    "cr", "cs", "cts", "cu", "cxx", "d", "dart", "el", "elm", "erl", "ex", "exs", "f", "f90", "f95", "fish", "fs",
    "fsx", "gd", "go", "groovy", "h", "h++", "hh", "hpp", "hrl", "hs", "hx", "hxx", "inl", "ino", "ipynb", "java",
    "jl", "js", "jsx", "kt", "kts", "lisp", "lua", "m", "markdown", "md", "mdown", "mdx", "mjs", "mkd", "ml", "mli",
    "mm", "mts", "nim", "pas", "php", "pl", "pm", "pp", "ps1", "psm1", "py", "pyi", "pyw", "pyx", "qmd", "r", "rb",
    "rkt", "rmd", "rs", "sc", "scala", "scm", "sh", "sml", "sql", "svelte", "swift", "tcl", "ts", "tsx", "v", "vb",
    "vim", "vue", "zig", "zsh",
];

const MARKDOWN: [&str; 7] = ["markdown", "md", "mdown", "mdx", "mkd", "qmd", "rmd"];

pub(crate) fn is_markdown(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| MARKDOWN.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Whether a file's extension says that it is Markdown or source code.
pub(crate) fn has_host_extension(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    extension
        .is_some_and(|extension| EXTENSIONS.binary_search(&extension.to_ascii_lowercase().as_str()).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_extension_is_found_in_any_case_and_none_of_a_board_file() {
        let is_host = |extension: &str| has_host_extension(&Path::new("a").with_extension(extension));
        assert!(EXTENSIONS.iter().all(|extension| is_host(extension) && is_host(&extension.to_uppercase())));
        assert!(!["go9", "gomoku", "in", "ans", "txt", ""].into_iter().any(is_host));
    }
}
