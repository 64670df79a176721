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

/// Whether a file's extension says that it is Markdown or source code.
pub(crate) fn has_host_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
