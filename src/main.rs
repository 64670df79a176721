//! The `boardlint` program.

fn main() -> std::process::ExitCode {
    boardlint::main()
}
